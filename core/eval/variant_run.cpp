#include "core/eval/variant_run.h"

#include "core/base/background.h"
#include "core/sandbox/sandbox.h"

namespace pal {

QCoro::Task<Result<VariedRun>> variedRun(RunSettings settings, QList<Alteration> alterations, std::stop_token stop) {
    return inBackground([=] {
        Sandbox sandbox;
        return varied({settings.templateName, settings.templateText}, alterations, sandbox, stop)
            .map([&](const Variant& variant) {
                VariedRun run{settings, variant.notes};
                run.settings.templateName = variant.name;
                run.settings.templateText = variant.text;
                // What hints add shows only if the first replies are those that the run had.
                run.settings.askAgain = settings.askAgain && alterations.last().kind != Alteration::Kind::HintRepair;
                return run;
            });
    });
}

} // namespace pal
