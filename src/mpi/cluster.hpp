#pragma once

#include "mpi/band.hpp"

namespace teralife::mpi {

/// The leader runs the ordinary command line, on an engine that stands for all the bands. Each call
/// on that engine becomes an order, which every rank, the leader too, carries out on its own band.
class Cluster {
public:
    explicit Cluster(Team& team) : team_(team) {}

    // On the leader:
    /// One at a time. It must not outlive the cluster.
    std::unique_ptr<Engine> makeEngine(const std::string& name, const World& world,
                                       std::uint64_t generations,
                                       const EngineFactory::Settings& settings, Coord halo);
    void dismiss();

    /// On the others. Returns when dismissed.
    void serve();

private:
    class WholeBoard;
    struct Order;
    struct Parcel;

    void give(Order order, Parcel& parcel);
    void carryOut(const Order& order, Parcel& parcel);
    void carryOutOrAbort(const Order& order, Parcel& parcel);
    void make(const Order& order, Parcel& parcel);
    void read(const Rect& region, Board& cells);

    Team& team_;
    std::optional<EngineFactory> factory_;
    std::optional<Band> band_;
};

}  // namespace teralife::mpi
