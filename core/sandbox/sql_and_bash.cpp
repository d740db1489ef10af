#include "core/sandbox/sql_and_bash.h"

#include "core/access/working_folder.h"
#include "core/sandbox/policy.h"

#include <QFile>
#include <QObject>

#include <algorithm>

namespace pal {

Policy policyOutsidePython(const Environment& environment, const Access& access) {
    Policy policy{.worker = environment.language == Language::Sql ? "pal-sql" : "pal-shell"};
    for (const auto& [name, path] : access.files.asKeyValueRange()) {
        const std::string given = name.toStdString();
        const auto takesItsPlace = [&](const Attachment& own) { return own.content && own.name == given; };
        if (std::ranges::none_of(environment.files, takesItsPlace) && isStillItself(path)) {
            policy.attached.insert(policy.attached.end(), {given, QFile::encodeName(path).toStdString()});
        }
    }
    return policy;
}

std::optional<Execution> refusalOutsidePython(const Job& job, const Access& access) {
    if (job.probe) {
        return Execution::failed(Outcome::NoAnswer, "NoAnswer",
                                 QObject::tr("Only Python's expressions can be evaluated."));
    }
    if (const Result<> attached = checkAttached(job.environment, access); !attached) {
        return Execution::failed(Outcome::Denied, Execution::sandboxError, attached.error().message);
    }
    return std::nullopt;
}

} // namespace pal
