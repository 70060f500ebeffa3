#pragma once

#include "cli/arguments.hpp"
#include "emit/stamp.hpp"
#include "read/spec.hpp"

// Whether a header is what `generate` would write, judged without learning anything.
namespace xieta::cli {

inline constexpr Option check_option{
    "check", Option::flag, "",
    "write nothing, and fail unless the header is unedited and from these inputs and options"};

/// The version, and checksums of the options, of the spec's rules and of each file's text. Paths,
/// line ends, threads and other outputs do not count.
Stamp stamp_of(const Arguments& arguments, const Spec& spec);

/// Throws UnmetRequirement that names whatever differs from the header's stamp.
void check_freshness(const Arguments& arguments, const Spec& spec, std::ostream& out);

}  // namespace xieta::cli
