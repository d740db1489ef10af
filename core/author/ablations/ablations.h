#pragma once

#include "core/author/ablations/layout.h"

#include <functional>

// Each makes one template's text of another. Where it would change nothing, its error says why.
namespace pal::ablation {

struct Changed {
    QString text;
    QString title; ///< "no comments"
    QStringList notes;
};

Result<Changed> withoutComments(const Layout& layout);
Result<Changed> withMeaninglessNames(const Layout& layout);
/// Keeps the first so many.
Result<Changed> withFewerExamples(const Layout& layout, qsizetype count);
/// The same seed gives the same order everywhere, and none gives the order that they have.
Result<Changed> withReorderedExamples(const Layout& layout, int seed);
/// `run` gives the answer of an example that states none.
Result<Changed> withPredictedResults(const Layout& layout,
                                     const std::function<std::optional<QString>(const Example&)>& run);

} // namespace pal::ablation
