#include "mpi/cluster.hpp"

#include <thread>

#include "cli/console.hpp"
#include "core/error.hpp"

namespace teralife::mpi {

/// Goes to every rank as it is.
struct Cluster::Order {
    enum class Kind { make, step, fill, read, write, census, hash, readRows, writeRows, dismiss };

    Kind kind = Kind::dismiss;
    Rect region;
    Blend blend = Blend::replace;
    std::uint64_t firstGeneration = 0;
    std::uint64_t generations = 0;
    Soup soup;
    Coord fileOffset = 0;
    World world;
    Coord halo = 0;
    int threads = 0;  ///< 0 for a fair share of the machine.
};

/// What goes with an order, and what comes of it.
struct Cluster::Parcel {
    std::string name;  ///< Of an engine or a file.
    std::string device;
    Board cells;
    Census census;
    CellHash hash;
};

class Cluster::WholeBoard final : public Engine, public BitmapWriter {
public:
    WholeBoard(Cluster& cluster, const World& world) : Engine(world), cluster_(cluster) {}

    std::string name() const override { return own().name(); }
    std::string device() const override {
        const int ranks = cluster_.team_.size();
        return fmt::format("{} rank{}, the first on {}", ranks, ranks == 1 ? "" : "s",
                           own().device());
    }
    std::uint64_t stride() const override { return cluster_.band_.value().halo(); }

    Board read(const Rect& region) const override { return give({Kind::read, region}).cells; }
    void write(Point at, const Board& cells, Blend blend) override {
        give({Kind::write, Rect::at(at, cells.size()), blend}, {.cells = cells});
    }
    void fill(const Soup& soup) override { give({.kind = Kind::fill, .soup = soup}); }
    Census census() const override { return give({Kind::census}).census; }
    CellHash hash() const override { return give({Kind::hash}).hash; }

    void paint(const CellSource& cells) override {
        const auto* bitmap = dynamic_cast<const UnreadBitmap*>(&cells);
        if (bitmap == nullptr) return Engine::paint(cells);
        give({.kind = Kind::readRows, .fileOffset = bitmap->rows.offset}, {bitmap->rows.path});
        if (bitmap->mark) bitmap->mark->verify(hash());
    }
    void writeRows(const BitmapRows& rows) const override {
        give({.kind = Kind::writeRows, .fileOffset = rows.offset}, {rows.path});
    }

private:
    using Kind = Order::Kind;

    /// The first rank has rows of any board.
    const Engine& own() const { return *cluster_.band_.value().engine(); }
    Parcel give(const Order& order, Parcel parcel = {}) const {
        cluster_.give(order, parcel);
        return parcel;
    }
    std::uint64_t step(std::uint64_t generations) override {
        give({.kind = Kind::step, .firstGeneration = generation(), .generations = generations});
        return generations;
    }
    /// Part of a round costs as large an exchange as a whole one.
    std::uint64_t stepFor(double /*seconds*/, std::uint64_t most) override {
        return step(std::min(most, stride()));
    }

    Cluster& cluster_;
};

std::unique_ptr<Engine> Cluster::makeEngine(const std::string& name, const World& world,
                                            std::uint64_t generations,
                                            const EngineFactory::Settings& settings, Coord halo) {
    if (world.isPlane())
        throw UsageError("only a bounded board can be shared out; give it a --size");
    Parcel parcel{name, settings.device};
    const int threads = settings.threads == availableThreads() ? 0 : settings.threads;
    give({.kind = Order::Kind::make,
          .generations = generations,
          .world = world,
          .halo = halo,
          .threads = threads},
         parcel);
    return std::make_unique<WholeBoard>(*this, world);
}

void Cluster::dismiss() {
    Order order;
    team_.share(order);
}

void Cluster::serve() {
    while (true) {
        Order order;
        team_.share(order);
        if (order.kind == Order::Kind::dismiss) return;
        try {
            Parcel parcel;
            carryOutOrAbort(order, parcel);
        } catch (const SharedError&) {
            // The leader has it too, and tells the user.
        }
    }
}

void Cluster::give(Order order, Parcel& parcel) {
    team_.share(order);
    carryOutOrAbort(order, parcel);
}

void Cluster::carryOutOrAbort(const Order& order, Parcel& parcel) {
    try {
        carryOut(order, parcel);
    } catch (const SharedError&) {
        throw;
    } catch (const std::exception& error) {
        // In the middle of an exchange, the other ranks cannot be told.
        cli::tell(fmt::format("rank {}: {}", team_.rank(), error.what()));
        MPI_Abort(MPI_COMM_WORLD, 1);
    }
}

void Cluster::make(const Order& order, Parcel& parcel) {
    team_.share(parcel.name);
    team_.share(parcel.device);
    const int fairShare =
        std::clamp(static_cast<int>(std::thread::hardware_concurrency()) / team_.localSize(), 1,
                   availableThreads());
    band_.reset();
    factory_.emplace(
        EngineFactory::Settings{.threads = order.threads != 0 ? order.threads : fairShare,
                                .device = parcel.device,
                                .deviceTurn = team_.localRank()});
    band_.emplace(team_, *factory_, parcel.name, order.world, order.generations, order.halo);
}

void Cluster::read(const Rect& region, Board& cells) {
    const Band& band = band_.value();
    const RowType rowType(region.width);
    if (team_.isLeader()) cells = Board(region.size());
    for (int rank = 0; rank < team_.size(); ++rank) {
        const Rect shared = region.clipped(band.cellsOf(rank));
        if (shared.empty()) continue;
        const auto height = static_cast<int>(shared.height);
        if (rank == team_.rank()) {
            const Board own = band.engine()->read({region.x, shared.y, region.width, height});
            if (team_.isLeader())
                cells.blit(own, {0, shared.y - region.y});
            else
                MPI_Send(own.words().data(), height, rowType.get(), 0, 1, MPI_COMM_WORLD);
        } else if (team_.isLeader()) {
            MPI_Recv(cells.row(shared.y - region.y).data(), height, rowType.get(), rank, 1,
                     MPI_COMM_WORLD, MPI_STATUS_IGNORE);
        }
    }
}

void Cluster::carryOut(const Order& order, Parcel& parcel) {
    using enum Order::Kind;
    if (order.kind == make) return this->make(order, parcel);
    Band& band = band_.value();
    Engine* const engine = band.engine();
    switch (order.kind) {
        case step: return band.step(order.firstGeneration, order.generations);
        case fill: return band.fill(order.soup);
        case read: return this->read(order.region, parcel.cells);
        case write:
            if (!team_.isLeader()) parcel.cells = Board(order.region.size());
            MPI_Bcast(parcel.cells.words().data(), static_cast<int>(order.region.height),
                      RowType(order.region.width).get(), 0, MPI_COMM_WORLD);
            if (engine != nullptr) engine->write(order.region.origin(), parcel.cells, order.blend);
            return;
        case census:
            for (const Census& part : team_.gather(engine != nullptr ? engine->census() : Census()))
                parcel.census.add(part);
            return;
        case hash:
            for (const CellHash& part :
                 team_.gather(engine != nullptr ? engine->hash() : CellHash()))
                parcel.hash.add(part);
            return;
        case readRows:
            team_.share(parcel.name);
            return band.readRows({parcel.name, order.fileOffset});
        case writeRows:
            team_.share(parcel.name);
            return band.writeRows({parcel.name, order.fileOffset});
        default: return;
    }
}

}  // namespace teralife::mpi
