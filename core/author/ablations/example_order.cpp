#include "core/author/ablations/ablations.h"

#include "core/prompt/header_edit.h"

#include <QObject>
#include <QRegularExpression>

#include <numeric>
#include <random>

namespace pal::ablation {
namespace {

/// Finds the 3 of "Question 3:" or "## Example 3" on the first line, after any role.
QRegularExpressionMatch numberOf(const QString& unit) {
    static const QRegularExpression label(
        R"(\A(?i:user:\s+)?[^\w\n]*(?:\p{L}+ ?#?)?\K\d{1,6}(?=\**[:.)]\W|[^\w\n]*\n))");
    return label.match(unit);
}

QString textOf(const Layout& layout, LineRange range) {
    return layout.text.sliced(layout.startOf(range.first), layout.startOf(range.end) - layout.startOf(range.first));
}

/// Without the gap after it, which stays in its place.
Splice bodyOf(const Layout& layout, const Example& example) {
    const qsizetype last = std::max(example.lastLine, example.expectedLine.value_or(0));
    const qsizetype start = layout.startOf(example.lines.first);
    const qsizetype end = layout.startOf(last) + layout.lines[last].size();
    return {start, end, layout.text.sliced(start, end - start)};
}

bool areNumbered(const Layout& layout) {
    return std::ranges::all_of(
        layout.examples, [&](const Example& example) { return numberOf(textOf(layout, example.lines)).hasMatch(); });
}

QString numberedAs(QString unit, const QString& other) {
    const QRegularExpressionMatch own = numberOf(unit);
    return own.hasMatch() ? unit.replace(own.capturedStart(), own.capturedLength(), numberOf(other).captured()) : unit;
}

} // namespace

Result<Changed> withFewerExamples(const Layout& layout, qsizetype count) {
    if (count >= layout.examples.size()) {
        return failure(layout.examples.isEmpty() ? QObject::tr("It has no examples.")
                                                 : QObject::tr("It has no more examples than %1 as it is.").arg(count));
    }
    QList<Splice> splices;
    for (const Example& example : layout.examples.sliced(count)) {
        splices.append({layout.startOf(example.lines.first), layout.startOf(example.lines.end)});
    }
    if (const LineRange ask = layout.found.ask; areNumbered(layout)) {
        splices.append({layout.startOf(ask.first), layout.startOf(ask.end),
                        numberedAs(textOf(layout, ask), textOf(layout, layout.examples[count].lines))});
    }
    Result<QString> text = layout.spliced(splices);
    // Unless the header sets them, stops come from the examples' markers.
    if (const auto& stops = layout.source.stops;
        parseTemplate(*text).value_or(Template()).stops == QStringList() && stops != QStringList()) {
        text = withSetting(*text, "stop", yamlList(*stops));
    }
    const QString title = count == 0   ? QObject::tr("no examples")
                          : count == 1 ? QObject::tr("1 example")
                                       : QObject::tr("%1 examples").arg(count);
    return text.map([&](const QString& fewer) { return Changed{fewer, title}; });
}

Result<Changed> withReorderedExamples(const Layout& layout, int seed) {
    const QList<Example>& examples = layout.examples;
    if (examples.size() < 2) {
        return failure(QObject::tr("It has fewer than two examples, so there is no other order."));
    }
    QList<qsizetype> order(examples.size());
    std::iota(order.begin(), order.end(), 0);
    // The standard fixes what this engine gives, but not what std::shuffle does with it.
    for (std::mt19937 random(seed); std::ranges::is_sorted(order);) {
        for (qsizetype left = order.size(); left > 1; --left) {
            order.swapItemsAt(left - 1, static_cast<qsizetype>(random() % left));
        }
    }
    const bool isNumbered = areNumbered(layout);
    QList<Splice> splices;
    for (qsizetype place = 0; place < examples.size(); ++place) {
        Splice& splice = splices.emplace_back(bodyOf(layout, examples[place]));
        const QString moved = bodyOf(layout, examples[order[place]]).text;
        splice.text = isNumbered ? numberedAs(moved, splice.text) : moved;
    }
    const QString text = layout.spliced(splices);
    if (text == layout.text) {
        return failure(QObject::tr("The examples that would change places are the same."));
    }
    return Changed{text, QObject::tr("reordered by seed %1").arg(seed)};
}

} // namespace pal::ablation
