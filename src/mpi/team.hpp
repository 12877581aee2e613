#pragma once

#include <mpi.h>

#include <functional>
#include <stdexcept>
#include <string>
#include <vector>

#include "teralife/board.hpp"

namespace teralife::mpi {

/// The job's processes. Every rank must make each call that is not const, in the same order.
class Team {
public:
    Team(int& count, char**& arguments);
    Team(const Team&) = delete;
    Team& operator=(const Team&) = delete;
    ~Team();

    int rank() const { return rank_; }
    int size() const { return size_; }
    bool isLeader() const { return rank_ == 0; }
    /// Among the ranks on this machine.
    int localRank() const { return localRank_; }
    int localSize() const { return localSize_; }

    /// Gives every rank the leader's value.
    template <class Value>
    void share(Value& value) {
        static_assert(std::is_trivially_copyable_v<Value>);
        MPI_Bcast(&value, sizeof value, MPI_BYTE, 0, MPI_COMM_WORLD);
    }
    void share(std::string& text) { shareFrom(0, text); }
    /// Every rank's value, by rank.
    template <class Value>
    std::vector<Value> gather(const Value& own) {
        static_assert(std::is_trivially_copyable_v<Value>);
        std::vector<Value> all(size_);
        MPI_Allgather(&own, sizeof own, MPI_BYTE, all.data(), sizeof own, MPI_BYTE, MPI_COMM_WORLD);
        return all;
    }

    /// Does work that involves no other rank. If it fails on any, all throw the same SharedError.
    void together(const std::function<void()>& work);

private:
    void shareFrom(int rank, std::string& text) const;

    int rank_ = 0;
    int size_ = 1;
    int localRank_ = 0;
    int localSize_ = 1;
};

/// A failure that every rank knows of, so that none is left waiting.
class SharedError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// MPI's counts are 32-bit. A board's rows and a row's words each fit in one, so messages are
/// counted in rows of this type.
class RowType {
public:
    explicit RowType(Coord width);
    RowType(const RowType&) = delete;
    RowType& operator=(const RowType&) = delete;
    ~RowType() { MPI_Type_free(&type_); }

    MPI_Datatype get() const { return type_; }

private:
    MPI_Datatype type_{};
};

}  // namespace teralife::mpi
