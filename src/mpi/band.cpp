// A round is up to H generations. The band's engine steps it with no neighbours, which leaves the H
// rows at each end wrong. Meanwhile the 3H rows around each end travel from whichever ranks own
// them; a small engine then steps those, and its middle H rows, which are right, replace the wrong
// ones. So the bulk of the work hides the messages, and bands may be of any thickness.

#include "mpi/band.hpp"

#include <deque>

#include "core/error.hpp"

namespace teralife::mpi {
namespace {

/// A file that each rank opens by itself, so that a failure on one cannot leave another waiting.
class RowFile {
public:
    RowFile(const BitmapRows& rows, const Rect& board, int mode) : rows_(rows), board_(board) {
        check(MPI_File_open(MPI_COMM_SELF, rows.path.c_str(), mode, MPI_INFO_NULL, &file_));
    }
    RowFile(const RowFile&) = delete;
    RowFile& operator=(const RowFile&) = delete;
    ~RowFile() { MPI_File_close(&file_); }

    Coord rowBytes() const { return ceilDiv(board_.width, 8); }

    /// `move` is MPI_File_read_at or MPI_File_write_at. A piece is 2 MiB or one row, so its count
    /// fits.
    template <class Move>
    void transfer(Move move, Coord firstRow, std::vector<std::byte>& bytes) {
        MPI_Status status;
        int moved = 0;
        check(move(file_, rows_.offset + (firstRow - board_.y) * rowBytes(), bytes.data(),
                   static_cast<int>(bytes.size()), MPI_BYTE, &status));
        MPI_Get_count(&status, MPI_BYTE, &moved);
        if (moved != std::ssize(bytes))
            throw Error("{}: the disk is full, or the file is cut short", rows_.path);
    }
    void sync() { check(MPI_File_sync(file_)); }

private:
    void check(int code) const {
        if (code == MPI_SUCCESS) return;
        std::array<char, MPI_MAX_ERROR_STRING> text{};
        int length = 0;
        MPI_Error_string(code, text.data(), &length);
        throw Error("{}: {}; every rank must be able to reach its folder", rows_.path, text.data());
    }

    const BitmapRows& rows_;
    Rect board_;
    MPI_File file_{};
};

}  // namespace

Band::Band(Team& team, EngineFactory& factory, const std::string& engineName, const World& world,
           std::uint64_t generations, Coord halo)
    : team_(team), world_(world), rowType_(world.bounds.width) {
    const Rect own = cellsOf(team.rank());
    team.together([&] {
        if (!own.empty())
            engine_ = factory.make(engineName, {own, world.edges, world.rule}, generations);
    });
    // A GPU pays far more than a CPU for each exchange, and less for each row.
    const Coord suited = engine_ && engine_->name().starts_with("gpu") ? 240 : 60;
    halo_ = halo != 0 ? halo : std::ranges::max(team.gather(suited));
    team.together([&] {
        for (const Seam& seam : seamsOf(team.rank())) {
            seamEngines_.push_back(
                factory.make(engine_->name(), {seam.around, world.edges, world.rule}));
        }
    });
}

Rect Band::cellsOf(int rank) const {
    const Rect& board = world_.bounds;
    const auto top = [&](Coord of) { return ceilDiv(board.height * of, team_.size()); };
    return {board.x, board.y + top(rank), board.width, top(rank + 1) - top(rank)};
}

std::vector<Band::Seam> Band::seamsOf(int rank) const {
    const Rect band = cellsOf(rank);
    std::vector<Seam> seams;
    if (band.empty() || band == world_.bounds) return seams;
    const bool wraps = world_.edges == Edges::wrap;
    const auto add = [&](Coord top) {
        const Rect around{band.x, top - halo_, band.width, 3 * halo_};
        seams.push_back({wraps ? around : around.clipped(world_.bounds),
                         Rect{band.x, top, band.width, halo_}.clipped(band)});
    };
    if (wraps || band.y != world_.bounds.y) add(band.y);
    if (wraps || band.bottom() != world_.bounds.bottom()) add(band.bottom() - halo_);
    return seams;
}

void Band::forEachOverlap(int rank, const Rect& around,
                          const std::function<void(const Rect&, Point)>& visitor) const {
    const Rect& board = world_.bounds;
    const Rect laps = around.moved(-board.origin()).inBlocks(board.size());
    for (Coord lap = laps.y; lap < laps.bottom(); ++lap) {
        const Point offset{0, lap * board.height};
        const Rect rows = cellsOf(rank).clipped(around.moved(-offset));
        if (!rows.empty()) visitor(rows, offset);
    }
}

void Band::round(std::uint64_t firstGeneration, std::uint64_t generations) {
    // Messages between two ranks arrive in order, and both ends list them in the same order.
    const std::vector<Seam> seams = seamsOf(team_.rank());
    std::deque<Board> arriving;
    std::deque<Board> leaving;
    std::vector<MPI_Request> requests;
    for (const Seam& seam : seams) {
        Board& cells = arriving.emplace_back(seam.around.size());
        for (int rank = 0; rank < team_.size(); ++rank) {
            forEachOverlap(rank, seam.around, [&](const Rect& rows, Point offset) {
                MPI_Irecv(cells.row(rows.y + offset.y - seam.around.y).data(),
                          static_cast<int>(rows.height), rowType_.get(), rank, 0, MPI_COMM_WORLD,
                          &requests.emplace_back());
            });
        }
    }
    // Each end is read once, since it goes both to a neighbour and to this rank itself.
    const Rect band = cellsOf(team_.rank());
    std::vector<Rect> ends;
    for (const Seam& seam : seams) {
        const Coord top = seam.own.y == band.y ? band.y : band.bottom() - 2 * halo_;
        leaving.push_back(engine_->read(
            ends.emplace_back(Rect{band.x, top, band.width, 2 * halo_}.clipped(band))));
    }
    for (int rank = 0; rank < team_.size(); ++rank) {
        for (const Seam& seam : seamsOf(rank)) {
            forEachOverlap(team_.rank(), seam.around, [&](const Rect& rows, Point) {
                const auto end = std::ranges::find_if(
                    ends, [&](const Rect& each) { return each.contains(rows); });
                const BitRow first = end != ends.end()
                                         ? leaving[end - ends.begin()].row(rows.y - end->y)
                                         : leaving.emplace_back(engine_->read(rows)).row(0);
                MPI_Isend(first.data(), static_cast<int>(rows.height), rowType_.get(), rank, 0,
                          MPI_COMM_WORLD, &requests.emplace_back());
            });
        }
    }

    const auto count = static_cast<int>(requests.size());
    engine_->setGeneration(firstGeneration);
    for (std::uint64_t done = 0; done < generations; done += engine_->stride()) {
        // Without a thread of its own, MPI moves messages only while it is being called.
        int allDone = 0;
        MPI_Testall(count, requests.data(), &allDone, MPI_STATUSES_IGNORE);
        engine_->advance(std::min(engine_->stride(), generations - done));
    }
    MPI_Waitall(count, requests.data(), MPI_STATUSES_IGNORE);

    for (std::size_t i = 0; i < seams.size(); ++i) {
        Engine& small = *seamEngines_[i];
        small.write(seams[i].around.origin(), arriving[i], Blend::replace);
        small.setGeneration(firstGeneration);
        small.advance(generations);
        engine_->write(seams[i].own.origin(), small.read(seams[i].own), Blend::replace);
    }
}

void Band::step(std::uint64_t firstGeneration, std::uint64_t generations) {
    if (!engine_) return;
    for (std::uint64_t done = 0; done < generations;) {
        const std::uint64_t length = std::min<std::uint64_t>(generations - done, halo_);
        round(firstGeneration + done, length);
        done += length;
    }
    engine_->finish();
}

void Band::fill(Soup soup) {
    soup.firstRow = cellsOf(team_.rank()).y - world_.bounds.y;
    team_.together([&] {
        if (engine_) engine_->fill(soup);
    });
}

void Band::readRows(const BitmapRows& rows) {
    team_.together([&] {
        RowFile file(rows, world_.bounds, MPI_MODE_RDONLY);
        std::vector<std::byte> bytes;
        forEachBand(cellsOf(team_.rank()), [&](const Rect& piece) {
            bytes.resize(piece.height * file.rowBytes());
            file.transfer(MPI_File_read_at, piece.y, bytes);
            Board cells(piece.size());
            for (Coord y = 0; y < piece.height; ++y)
                fromBitmapRow(&bytes[y * file.rowBytes()], piece.width, cells.row(y));
            engine_->write(piece.origin(), cells, Blend::replace);
        });
    });
}

void Band::writeRows(const BitmapRows& rows) {
    team_.together([&] {
        RowFile file(rows, world_.bounds, MPI_MODE_WRONLY);
        std::vector<std::byte> bytes;
        forEachBand(cellsOf(team_.rank()), [&](const Rect& piece) {
            bytes.clear();
            forEachBitmapRow(*teralife::cellsOf(engine_->read(piece), piece.origin()), piece,
                             [&](std::span<const std::byte> row) {
                                 bytes.insert(bytes.end(), row.begin(), row.end());
                             });
            file.transfer(MPI_File_write_at, piece.y, bytes);
        });
        file.sync();
    });
}

}  // namespace teralife::mpi
