#include "ui/widgets/diff_view.h"

namespace pal::ui {

QList<TextView::Run> diffRuns(const QList<DiffLine>& lines) {
    using enum DiffLine::Change;
    QList<TextView::Run> runs;
    for (const auto& [change, text] : lines) {
        runs.append(change == Added     ? TextView::Run{"+ " + text + '\n', Colour::Pass, Colour::PassFill}
                    : change == Removed ? TextView::Run{"- " + text + '\n', Colour::Fail, Colour::FailFill}
                                        : TextView::Run{"  " + text + '\n', Colour::Muted});
    }
    return runs;
}

} // namespace pal::ui
