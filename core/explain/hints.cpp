#include "core/explain/hints.h"

#include "core/explain/kinds/kinds.h"

namespace pal {
namespace {

using namespace explain;

constexpr std::size_t maxOfOneKind = 3;
constexpr qsizetype maxHints = 6;
/// A longer program or question is no word problem, and the checks would say little about it.
constexpr std::size_t maxTerms = 2'000;
constexpr std::size_t maxQuantities = 100;

} // namespace

QList<Hint> findHints(const QString& question, const QString& program, const Execution& execution) {
    if (execution.outcome != Outcome::Ok || question.isEmpty() || syntaxOf(execution).children.empty()) {
        return {};
    }
    const Evidence evidence(question, program, execution);
    if (evidence.flow.answer == nullptr || evidence.question.words().empty() || evidence.flow.terms.size() > maxTerms ||
        evidence.question.quantities().size() > maxQuantities) {
        return {};
    }
    std::vector<std::pair<Strength, Hint>> all;
    int weight = 0;
    for (const HintKind& kind : hintKinds()) {
        Findings found = kind.find(evidence);
        std::ranges::stable_sort(found, std::greater(), &Finding::strength);
        found.resize(std::min(found.size(), maxOfOneKind));
        weight += found.empty() ? 0 : found.front().strength == Strength::Faint ? 1 : 2;
        for (const Finding& finding : found) {
            all.emplace_back(finding.strength, Hint{kind.name, finding.line, finding.message});
        }
    }
    std::ranges::stable_sort(all, std::greater(), &std::pair<Strength, Hint>::first);
    QList<Hint> hints;
    for (const auto& [strength, hint] : all) {
        // Faint findings of two kinds bear each other out.
        if (weight >= 2 && hints.size() < maxHints && !hints.contains(hint)) {
            hints.append(hint);
        }
    }
    return hints;
}

QString describeHints(const QList<Hint>& hints) {
    QStringList lines;
    for (const Hint& hint : hints) {
        lines << QObject::tr("Line %1: %2").arg(hint.line).arg(hint.message);
    }
    return lines.join('\n');
}

QString hintTitle(const QString& kind) {
    const auto kinds = hintKinds();
    const auto found = std::ranges::find_if(kinds, [&](const HintKind& known) { return kind == known.name; });
    return found == kinds.end() ? kind : QObject::tr(found->title);
}

} // namespace pal
