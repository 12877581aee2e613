#include "core/parallel.hpp"

#include <omp.h>

#include <exception>
#include <mutex>

namespace teralife {

int availableThreads() {
    return omp_get_max_threads();
}

void parallelFor(Coord count, int threads, const std::function<void(Coord)>& task) {
    if (count <= 1 || threads <= 1) {
        for (Coord i = 0; i < count; ++i) task(i);
        return;
    }
    std::exception_ptr failure;
    std::mutex failing;
#pragma omp parallel for num_threads(threads) schedule(dynamic)
    for (Coord i = 0; i < count; ++i) {
        try {
            task(i);
        } catch (...) {
            const std::scoped_lock lock(failing);
            failure = std::current_exception();
        }
    }
    if (failure) std::rethrow_exception(failure);
}

}  // namespace teralife
