#pragma once

#include "core/prompt/template.h"

namespace pal {

/// The truth about what the template's programs can use, in words for the model. It is worked out again only when
/// the template, what the user has given, or one of those files changes. Any thread may call it.
QString describeEnvironment(const Template& source);

/// With that as the value of {environment}, if the template is grounded.
Inputs withGrounding(const Template& source, Inputs inputs);

} // namespace pal
