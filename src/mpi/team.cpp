#include "mpi/team.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace teralife::mpi {

Team::Team(int& count, char**& arguments) {
    // An engine's threads make no MPI calls.
    int granted = 0;
    MPI_Init_thread(&count, &arguments, MPI_THREAD_FUNNELED, &granted);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
    MPI_Comm_size(MPI_COMM_WORLD, &size_);
    MPI_Comm machine{};
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, rank_, MPI_INFO_NULL, &machine);
    MPI_Comm_rank(machine, &localRank_);
    MPI_Comm_size(machine, &localSize_);
    MPI_Comm_free(&machine);
}

Team::~Team() {
    MPI_Finalize();
}

void Team::shareFrom(int rank, std::string& text) const {
    auto length = static_cast<int>(text.size());
    MPI_Bcast(&length, 1, MPI_INT, rank, MPI_COMM_WORLD);
    if (rank != rank_) text.resize(length);
    MPI_Bcast(text.data(), length, MPI_CHAR, rank, MPI_COMM_WORLD);
}

void Team::together(const std::function<void()>& work) {
    std::string cause;
    try {
        work();
    } catch (const std::exception& error) {
        cause = error.what();
    }
    const std::vector<char> failed = gather<char>(cause.empty() ? 0 : 1);
    const auto first = static_cast<int>(std::ranges::find(failed, 1) - failed.begin());
    if (first == size_) return;
    shareFrom(first, cause);
    const bool everywhere = std::ranges::count(failed, 1) == size_;
    throw SharedError(everywhere ? cause : fmt::format("rank {}: {}", first, cause));
}

RowType::RowType(Coord width) {
    MPI_Type_contiguous(static_cast<int>(wordsFor(width)), MPI_UINT64_T, &type_);
    MPI_Type_commit(&type_);
}

}  // namespace teralife::mpi
