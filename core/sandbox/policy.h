#pragma once

#include "core/access/access.h"
#include "core/protocol/policy.h"

namespace pal {

/// A path that has become a link no longer leads to what the user was shown.
bool isStillItself(const QString& path);

/// The kind of warm parent that the job needs, apart from its working folder.
Policy policyFor(const Job& job, const Access& access);
Policy workingIn(Policy policy, const QString& folder);

/// Once this has changed, no parent from before will do, whatever its policy.
QString basisOf(const AccessInForce& given);

} // namespace pal
