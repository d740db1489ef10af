#pragma once

#include "core/prompt/template.h"

namespace YAML {
class Node;
}

namespace pal {

/// The name of the placeholder that tells the model what its programs can use.
constexpr const char* groundingPlaceholder = "environment";

/// What a template asks of its surroundings. It can only ask: the user gives.
struct Needs {
    QMap<QString, QString> descriptions; ///< Of the environment's files, by name.
    QMap<QString, QString> exampleFiles; ///< What the examples read under those names.
    bool isGrounded = false;             ///< Otherwise {environment} is plain text, or an input like any other.
};

// Readers of the settings `files`, `example_files` and `grounding`.
void declareFiles(Template& target, const YAML::Node& value);
void declareExampleFiles(Template& target, const YAML::Node& value);
void declareGrounding(Template& target, const YAML::Node& value);

bool isGrounded(const Template& source);
/// Fails if it is grounded, but has no place for that or an input of the same name.
Result<> checkGrounding(const Template& source, const QStringList& lines);

/// What the template's own examples run in.
Environment exampleEnvironment(const Template& source);

} // namespace pal
