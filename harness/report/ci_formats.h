#pragma once

#include "suite/results.h"

// Results in the forms that CI systems read. Whatever a scene's texts hold, they stay text.
namespace squall {

/// A suite for each scene, and a case for each frame and expectation.
std::string junit_xml(const Results& results);
/// GitHub's and GitLab's Markdown, failures first.
std::string markdown_summary(const Results& results);
/// A GitHub workflow command for each failure, at the line that it names. Paths are relative to `workspace`.
std::string github_annotations(const Results& results, const std::string& workspace);

}  // namespace squall
