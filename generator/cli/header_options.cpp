#include "cli/header_options.hpp"

#include "domain/error.hpp"
#include "emit/c_header.hpp"
#include "emit/cpp_header.hpp"
#include "emit/identifiers.hpp"

namespace xieta::cli {
namespace {

struct HeaderRequest {
  std::string path;
  std::string name;
  Language language;
};

HeaderRequest header_request(const Arguments& arguments) {
  const std::string name = arguments.has("name") ? arguments.text("name") : "policy";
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
  return {arguments.text("output"), name, arguments.choice<Language>("language", {"c++", "c"})};
}

}  // namespace

std::vector<Option> header_options() {
  return {
      {"output,o", Option::writes, "HEADER", "the header to write"},
      {"name", Option::value, "NAME", "its namespace, or its prefix in C (default: policy)"},
      {"language", Option::value, "c++|c", "C++11 (default), or C99, which is always standalone"},
      {"standalone", Option::flag, "", "put the runtime inside the header"},
      {"vectors", Option::flag, "", "add test vectors for every transition, and self_test()"},
  };
}

void check_header_options(const Arguments& arguments) { header_request(arguments); }

void write_header(const Arguments& arguments, const Controller& controller,
                  const HeaderSources& sources, OutputFiles& files) {
  const HeaderRequest request = header_request(arguments);
  const bool in_c = request.language == Language::c;
  HeaderContents contents;
  static_cast<Vocabulary&>(contents) = {request.name, request.language, controller.symbols,
                                        sources.coding};
  contents.states = controller.size();
  contents.table = pack(controller, /*start_at_zero=*/in_c);
  contents.unrepeatable = unrepeatable_inputs(controller, sources.prohibitions);
  if (arguments.has("vectors")) contents.vectors = derive_vectors(controller, sources.unminimised);
  files.open(request.path) << (in_c ? c_header(contents)
                                    : cpp_header(contents, arguments.has("standalone")));
}

}  // namespace xieta::cli
