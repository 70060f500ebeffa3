#pragma once

#include <string>
#include <string_view>

namespace xieta::test {

/// Runs `command`, which is xieta's and lacks -o, for the C++ and the C form. Each header is
/// compiled strictly with `statements` as the body of main(), and both programs must print the
/// same. That is returned.
///
/// The statements are written once. TYPE(Input) names a type, FREE(f) a function, NEW(Controller,
/// c) declares an object, and CALL(c, step, y) or GET(c, input) calls one of its functions.
std::string printed_by_both_forms(const std::string& command, std::string_view statements);

}  // namespace xieta::test
