#pragma once

#include <fmt/core.h>

#include <stdexcept>
#include <utility>

#include "core/text.hpp"

namespace teralife {

/// A failure that the user can act on. Its message is one line that names the cause.
class Error : public std::runtime_error {
public:
    template <class... Args>
    explicit Error(fmt::format_string<Args...> format, Args&&... args)
        : std::runtime_error(fmt::format(format, std::forward<Args>(args)...)) {}
};

/// A request that is wrong in itself, whatever the files and the machine hold.
class UsageError : public Error {
public:
    using Error::Error;
};

/// An engine of the unbounded plane has filled the memory that it was given.
class MemoryLimit : public Error {
public:
    explicit MemoryLimit(double bytes)
        : Error("the pattern has outgrown {}B of memory; a larger --memory allows more",
                withPrefix(bytes)) {}
};

}  // namespace teralife
