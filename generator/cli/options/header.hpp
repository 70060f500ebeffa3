#pragma once

#include "assess/monitor.hpp"
#include "cli/arguments.hpp"
#include "cli/output_files.hpp"
#include "domain/coding.hpp"
#include "domain/rules.hpp"
#include "emit/stamp.hpp"
#include "emit/vocabulary.hpp"

namespace xieta::cli {

/// The options of every command that writes a header.
std::vector<Option> header_options();

/// From --name and --language, as yet without symbols.
Vocabulary named_vocabulary(const Arguments& arguments, const std::string& usual_name);

/// Throws BadInput for what write_header would refuse, so that no long work comes first.
void check_header_options(const Arguments& arguments);

/// What a header is made from, beside its controller.
struct HeaderSources {
  const Controller& unminimised;  ///< Behaves the same, and gives the test vectors.
  Coding coding;
  std::vector<Prohibition> prohibitions;
  std::optional<Monitor> monitor;
  Stamp stamp;
};

/// Returns the header's stamp, which also covers its own text.
Stamp write_header(const Arguments& arguments, const Controller& controller,
                   const HeaderSources& sources, OutputFiles& files);

inline constexpr Option depfile_option{
    "depfile", Option::writes, "FILE",
    "the files that the header was made from, for Make or Ninja"};

/// Does nothing without that option.
void write_depfile(const Arguments& arguments, OutputFiles& files);

}  // namespace xieta::cli
