#pragma once

#include "core/prompt/template.h"

namespace YAML {
class Node;
}

// The header's settings that make a Contract. They throw header::Wanted.
namespace pal::header {

void setSignature(Template& target, const YAML::Node& value);
void setOutputs(Template& target, const YAML::Node& value);
void setFormat(Template& target, const YAML::Node& value);
void setSchema(Template& target, const YAML::Node& value);
void setAssertions(Template& target, const YAML::Node& value);
void setResponse(Template& target, const YAML::Node& value);
void setFunction(Template& target, const YAML::Node& value);
void setSchemaMode(Template& target, const YAML::Node& value);
void setInputChoices(Template& target, const QString& name, const YAML::Node& choices);

/// A signature or a response on one line may hold what YAML would take for a map. This puts it in quotes.
QString quotedIfNeeded(const QString& line);

/// Once the header and the turns are read: refuses settings that contradict each other, and applies the others.
Result<> completeContract(const QStringList& lines, Template& target);

/// Why the template cannot be asked with these inputs, if there is a reason.
Result<> checkBeforeAsking(const Contract& contract, const Inputs& inputs);

} // namespace pal::header
