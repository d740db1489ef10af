#include "ui/explain/sum_marks.h"

namespace pal::ui {

QList<TextView::Run> markedSums(const QString& prose, const QList<Sum>& sums) {
    QList<TextView::Run> runs;
    qsizetype done = 0;
    for (const Sum& sum : sums) {
        // The links of a chain overlap.
        const qsizetype start = std::max(done, sum.start);
        const qsizetype end = std::max(start, sum.start + sum.length);
        runs << TextView::Run{prose.sliced(done, start - done)};
        if (sum.isSlip) {
            runs << TextView::Run{prose.sliced(start, end - start), Colour::Text, Colour::FailFill}
                 << TextView::Run{TextView::tr(" ✗\u00a0really\u00a0%1").arg(sum.right), Colour::Fail,
                                  Colour::FailFill};
        } else {
            runs << TextView::Run{prose.sliced(start, end - start)} << TextView::Run{"\u00a0✓", Colour::Pass};
        }
        done = end;
    }
    return runs << TextView::Run{prose.sliced(done)};
}

} // namespace pal::ui
