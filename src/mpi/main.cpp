#include "cli/commands.hpp"
#include "core/error.hpp"
#include "core/system.hpp"
#include "mpi/cluster.hpp"

namespace teralife::mpi {
namespace {

void lead(Cluster& cluster, cli::Options options) {
    options.engineSettings.makeInstead = [&cluster, options](const std::string& name,
                                                             const World& world,
                                                             std::uint64_t generations) {
        return cluster.makeEngine(name, world, generations, options.engineSettings, options.halo);
    };
    // Only an image that is to be the whole board can be read in place.
    const BoardRequest& asked = options.board;
    const bool keepsSize = !asked.size && !(asked.rule && asked.rule->bounds);
    if (auto bitmap = keepsSize ? openBitmap(options.file) : std::nullopt) {
        const auto& mark = dynamic_cast<const UnreadBitmap&>(*bitmap->cells).mark;
        cli::takePattern(options, {std::move(*bitmap), "pbm", mark});
    }
    cli::runBoard(options);
}

}  // namespace
}  // namespace teralife::mpi

int main(int count, char** arguments) {
    using namespace teralife;
    mpi::Team team(count, arguments);
    mpi::Cluster cluster(team);
    if (!team.isLeader()) {
        catchInterrupts();  // The leader decides when to stop.
        cluster.serve();
        return 0;
    }
    const int status =
        cli::runProgram(cli::Program::cluster, count, arguments,
                        [&](cli::Options options) { mpi::lead(cluster, std::move(options)); });
    cluster.dismiss();
    return status;
}
