#include "emit/report/report.hpp"

#include "emit/report/sections.hpp"

namespace xieta::report {
namespace {

Html sign_off(const Stamp& stamp) {
  const std::string line = stamp_line(stamp);
  return section("Sign-off",
                 html("<p>This page describes the header that ends in this line.</p>\n{}\n"
                      "<div class=\"signature\"><span>Reviewed by</span><span>Date</span></div>\n",
                      code(line.substr(0, line.size() - 1))));
}

}  // namespace

std::string review_page(const Findings& findings, const std::string& name, const Stamp& stamp) {
  return page("Review of " + name, headline(findings) + gaps_section(findings) +
                                       rivals_section(findings) + devices_section(findings) +
                                       sizes_section(findings) + controller_section(findings) +
                                       model_section(findings) + coverage_section(findings) +
                                       sign_off(stamp));
}

}  // namespace xieta::report
