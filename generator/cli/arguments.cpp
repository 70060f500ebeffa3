#include "cli/arguments.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/program_options.hpp>
#include <cmath>
#include <filesystem>

#include "domain/error.hpp"
#include "read/cells.hpp"
#include "read/spelling.hpp"

namespace xieta::cli {
namespace {

namespace fs = std::filesystem;
namespace po = boost::program_options;

po::options_description describe(const std::vector<Option>& options) {
  po::options_description description("Options", 100);
  for (const Option& option : options) {
    if (option.kind == Option::flag) {
      description.add_options()(option.name, option.help);
      continue;
    }
    auto* value = po::value<std::vector<std::string>>()->value_name(option.placeholder);
    if (option.kind == Option::reads_many) value->multitoken();
    description.add_options()(option.name, value, option.help);
  }
  return description;
}

/// The file need not exist yet. A device or a pipe cannot be overwritten, so it never matches.
bool is_same_file(const fs::path& a, const fs::path& b) {
  std::error_code unusable;  // opening the path will tell why
  if (fs::exists(a, unusable)) return fs::is_regular_file(a) && fs::equivalent(a, b, unusable);
  const fs::path place = fs::weakly_canonical(fs::current_path() / a, unusable);
  return !unusable && place == fs::weakly_canonical(fs::current_path() / b, unusable);
}

}  // namespace

std::string Option::long_name() const {
  const std::string both = name;
  return both.substr(0, both.find(','));
}

bool is_among(const std::string& name, const std::vector<Option>& options) {
  return std::ranges::count(options, name, &Option::long_name) > 0;
}

std::vector<Option> joined(std::initializer_list<std::vector<Option>> groups) {
  std::vector<Option> options;
  for (const auto& group : groups) options.insert(options.end(), group.begin(), group.end());
  return options;
}

Arguments::Arguments(const std::vector<std::string>& words, const std::vector<Option>& options)
    : options_(options) {
  po::positional_options_description positions;
  for (const Option& option : options) {
    if (option.positional) positions.add(option.long_name().c_str(), 1);
  }
  try {
    // Abbreviations would break whenever an option is added.
    const int style =
        po::command_line_style::default_style & ~po::command_line_style::allow_guessing;
    const po::options_description description = describe(options);
    po::command_line_parser parser(words);
    for (const po::option& given :
         parser.options(description).positional(positions).style(style).run().options) {
      std::vector<std::string>& values = values_[given.string_key];
      values.insert(values.end(), given.value.begin(), given.value.end());
    }
  } catch (const po::error& error) {
    throw BadInput("{}; --help lists the options", error.what());
  }
  for (const Option& option : options) {
    const std::string name = option.long_name();
    if (has(name) && option.kind != Option::reads_many && texts(name).size() > 1) {
      throw BadInput("--{} is given more than once; keep one", name);
    }
  }
  refuse_shared_paths();
}

void Arguments::add(const std::string& name, const std::vector<std::string>& values) {
  values_.emplace(name, values);
  refuse_shared_paths();
}

void Arguments::refuse_shared_paths() const {
  for (const Option& option : options_) {
    const std::string name = option.long_name();
    if (option.kind == Option::value || !has(name)) continue;
    for (const std::string& path : texts(name)) {
      if (path.empty()) throw BadInput("--{} is empty; name a file", name);
      protect(path == "-" && option.kind != Option::writes ? "/dev/stdin" : path, name);
    }
  }
}

void Arguments::protect(const std::string& path, const std::string& reader) const {
  for (const Option& option : options_) {
    const std::string writer = option.long_name();
    if (option.kind != Option::writes || writer == reader || !has(writer)) continue;
    if (!is_same_file(path, text(writer))) continue;
    throw BadInput("--{} and --{} both name {}; write to another file", writer, reader, path);
  }
}

const std::vector<std::string>& Arguments::texts(const std::string& name) const {
  if (!has(name)) throw BadInput("--{} is missing; --help shows an example", name);
  return values_.at(name);
}

std::vector<std::string> Arguments::files_read() const {
  std::vector<std::string> paths;
  for (const Option& option : options_) {
    if (option.kind != Option::reads && option.kind != Option::reads_many) continue;
    const std::string name = option.long_name();
    if (has(name)) std::ranges::copy(texts(name), std::back_inserter(paths));
  }
  return paths;
}

double Arguments::number(const std::string& name) const {
  if (const std::optional<double> value = parse_number(text(name))) return *value;
  throw BadInput("--{} is '{}'; give a number", name, shown(text(name)));
}

double Arguments::fraction(const std::string& name, double example) const {
  const double value = number(name);
  if (value <= 0 || value >= 1) {
    throw BadInput("--{} is {}; give a number between 0 and 1, such as {}", name, text(name),
                   example);
  }
  return value;
}

std::uint64_t Arguments::whole(const std::string& name, std::uint64_t least,
                               std::uint64_t most) const {
  const double value = number(name);
  if (value != std::floor(value) || value < least || value > most) {
    throw BadInput("--{} is {}; give a whole number from {} to {}", name, text(name), least, most);
  }
  return static_cast<std::uint64_t>(value);
}

std::vector<bool> Arguments::listed(const std::string& option,
                                    const std::vector<std::string>& names) const {
  std::vector<bool> chosen(names.size());
  if (!has(option)) return chosen;
  if (text(option).empty()) throw BadInput("--{} is empty; give it a name", option);
  Cells cells;
  if (cells.split(text(option), ',') != Cells::Quotes::sound) {
    throw BadInput("--{} has a stray quote; put the name in quotes, and double those in it",
                   option);
  }
  for (const std::string_view name : cells.all()) {
    const auto found = std::ranges::find(names, name);
    if (found == names.end()) {
      throw BadInput("--{} names '{}'; choose among {}", option, shown(name),
                     shown(fmt::format("{}", fmt::join(names, ", "))));
    }
    chosen[found - names.begin()] = true;
  }
  return chosen;
}

std::size_t Arguments::place(const std::string& name,
                             const std::vector<std::string_view>& names) const {
  const auto found = std::ranges::find(names, text(name));
  if (found == names.end()) {
    throw BadInput("--{} is '{}'; choose one of {}", name, text(name), fmt::join(names, ", "));
  }
  return found - names.begin();
}

void print_options(std::ostream& out, const std::vector<Option>& options) {
  out << describe(options);
}

}  // namespace xieta::cli
