#include "cli/options/header.hpp"

#include <absl/strings/str_replace.h>

#include "domain/error.hpp"
#include "emit/header_contents.hpp"
#include "emit/identifiers.hpp"
#include "emit/source_text.hpp"

namespace xieta::cli {

Vocabulary named_vocabulary(const Arguments& arguments, const std::string& usual_name) {
  const std::string name = arguments.has("name") ? arguments.text("name") : usual_name;
  if (!is_plain_identifier(name)) {
    throw BadInput(
        "--name is '{}'; start with a letter, and join letters and digits with single "
        "underscores, as in radio_policy",
        name);
  }
  if (is_taken_globally(name)) {
    throw BadInput(
        "--name is '{}', which may clash with a keyword, a library or a macro; choose a longer "
        "name in lower case, such as radio_policy",
        name);
  }
  return {name, arguments.choice<Language>("language", {"c++", "c"})};
}

std::vector<Option> header_options() {
  return {
      {"output,o", Option::writes, "HEADER", "the header to write"},
      {"name", Option::value, "NAME",
       "its namespace, or its prefix in C (default: policy, or explorer)"},
      {"language", Option::value, "c++|c", "C++11 (default), or C99, which is always standalone"},
      {"standalone", Option::flag, "", "put the runtime inside the header"},
      {"vectors", Option::flag, "", "add test vectors for every transition, and self_test()"},
  };
}

void check_header_options(const Arguments& arguments) {
  named_vocabulary(arguments, "policy");
  arguments.text("output");
}

Stamp write_header(const Arguments& arguments, const Controller& controller,
                   const HeaderSources& sources, OutputFiles& files) {
  HeaderContents contents{named_vocabulary(arguments, "policy")};
  const bool in_c = contents.language == Language::c;
  contents.symbols = controller.symbols;
  contents.coding = sources.coding;
  contents.states = controller.size();
  contents.table = pack(controller, /*start_at_zero=*/in_c);
  contents.unrepeatable = unrepeatable_inputs(controller, sources.prohibitions);
  contents.has_prohibitions = !sources.prohibitions.empty();
  contents.monitor = sources.monitor;
  if (arguments.has("vectors")) contents.vectors = derive_vectors(controller, sources.unminimised);
  const std::string text =
      in_c ? c_header(contents) : cpp_header(contents, arguments.has("standalone"));
  Stamp stamp = sources.stamp;
  stamp[own_text] = checksum(text);
  files.open(arguments.text("output")) << text << stamp_line(stamp);
  return stamp;
}

void write_depfile(const Arguments& arguments, OutputFiles& files) {
  if (!arguments.has("depfile")) return;
  const auto escaped = [](const std::string& path) {
    return absl::StrReplaceAll(path, {{" ", "\\ "}, {"#", "\\#"}, {"$", "$$"}});
  };
  std::ostream& out = files.open(arguments.text("depfile"));
  out << escaped(arguments.text("output")) << ':';
  for (const std::string& path : arguments.files_read()) {
    if (path != "-") out << ' ' << escaped(std::filesystem::absolute(path));
  }
  out << '\n';
}

}  // namespace xieta::cli
