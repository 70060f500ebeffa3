#pragma once

#include <cstdint>
#include <iosfwd>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace xieta::cli {

struct Option {
  enum Kind {
    flag,        ///< Takes no value.
    value,       ///< Takes one.
    reads,       ///< Names a file to read.
    reads_many,  ///< Names files to read.
    writes,      ///< Names a file to write, which no other option may name.
  };

  const char* name;  ///< "trace", or "output,o" with a short form.
  Kind kind;
  const char* placeholder;  ///< Stands for the value in --help.
  const char* help;
  bool positional = false;  ///< The value may also be given without the name.

  std::string long_name() const;
};

bool is_among(const std::string& name, const std::vector<Option>& options);
std::vector<Option> joined(std::initializer_list<std::vector<Option>> groups);

/// A command line, checked against a command's options. Getters throw BadInput that names the
/// option when it is missing or malformed.
class Arguments {
 public:
  Arguments(const std::vector<std::string>& words, const std::vector<Option>& options);

  /// Gives an option that the command line did not, as a spec does.
  void add(const std::string& name, const std::vector<std::string>& values);

  bool has(const std::string& name) const { return values_.contains(name); }
  const std::vector<std::string>& texts(const std::string& name) const;
  const std::string& text(const std::string& name) const { return texts(name).front(); }
  /// A finite number.
  double number(const std::string& name) const;
  /// A number strictly between 0 and 1.
  double fraction(const std::string& name, double example = 0.95) const;
  /// A whole number within the limits, which may be written like 1e6.
  std::uint64_t whole(const std::string& name, std::uint64_t least, std::uint64_t most) const;
  /// Which of `names` an option such as `a,b,"c,d"` lists. None, if the option is absent.
  std::vector<bool> listed(const std::string& option, const std::vector<std::string>& names) const;

  /// Throws BadInput if any option but `reader` names this file to be written, however spelled.
  void protect(const std::string& path, const std::string& reader) const;

  /// Every file that an option names to be read.
  std::vector<std::string> files_read() const;

  /// The value's place among `names`, as an enumerator. The first if the option is absent.
  template <class Enum>
  Enum choice(const std::string& name, const std::vector<std::string_view>& names) const {
    return static_cast<Enum>(has(name) ? place(name, names) : 0);
  }

 private:
  std::size_t place(const std::string& name, const std::vector<std::string_view>& names) const;
  void refuse_shared_paths() const;

  std::vector<Option> options_;
  std::map<std::string, std::vector<std::string>> values_;
};

void print_options(std::ostream& out, const std::vector<Option>& options);

}  // namespace xieta::cli
