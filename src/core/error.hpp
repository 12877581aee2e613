#pragma once

#include <fmt/core.h>

#include <stdexcept>
#include <utility>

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

}  // namespace teralife
