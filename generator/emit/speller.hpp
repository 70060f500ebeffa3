#pragma once

#include <string>
#include <vector>

#include "emit/vocabulary.hpp"

namespace xieta {

/// Spells declarations in a header's language, for the parts that are written once for both.
class Speller {
 public:
  struct Method {
    std::string comment;
    std::string result;
    std::string name;
    std::string parameters;
    std::string body;  ///< Reaches the object's fields as `self->field`.
  };
  struct Member {
    std::string declaration;
    std::string zero = "0";
  };

  explicit Speller(const Vocabulary& vocabulary)
      : in_c_(vocabulary.language == Language::c), prefix_(in_c_ ? vocabulary.name + "_" : "") {}

  bool in_c() const { return in_c_; }
  std::string global(const std::string& name) const { return prefix_ + name; }
  std::string constant(const std::string& name) const;
  /// One of the table's FlashArrays.
  std::string array(const std::string& name) const;
  /// To be followed by a value in parentheses.
  std::string cast(const std::string& type) const;

  /// A comment gives each value whose enumerator is spelled differently.
  std::string enumeration(const std::string& name, const std::vector<std::string>& values) const;
  std::string count(const std::string& name, std::size_t value) const;
  /// A pure function that returns `value` as an enumerator of `type`.
  std::string function(const std::string& type, const std::string& name,
                       const std::string& parameters, const std::string& value) const;
  /// A struct with methods in C++, and a struct with functions beside it in C. It starts zeroed.
  std::string object(const std::string& type, const std::vector<Member>& members,
                     const std::vector<Method>& methods) const;

 private:
  bool in_c_;
  std::string prefix_;
};

}  // namespace xieta
