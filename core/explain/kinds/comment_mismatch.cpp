#include "core/explain/kinds/kinds.h"

#include <QRegularExpression>

namespace pal::explain {
namespace {

/// The comment at the end of a statement's line, or else on the line above.
QString commentOn(const Term& variable, const trace::Source& source) {
    const trace::Position end = variable.inputs[0]->op == Op::Variable ? variable.end : variable.inputs[0]->end;
    std::string_view text = source.between(end, {end.line + 1, 0});
    if (text.find('#') == std::string_view::npos && variable.line() > 1) {
        text = source.line(variable.line() - 1);
        text.remove_prefix(std::min(text.size(), text.find_first_not_of(" \t")));
        text = text.starts_with('#') ? text : "";
    }
    text.remove_prefix(std::min(text.size(), text.find('#')));
    return QString::fromUtf8(text.data(), std::ssize(text)).mid(1).trimmed();
}

} // namespace

Findings commentMismatch(const Evidence& evidence) {
    static const QRegularExpression claim(R"((?:=|->|→)\s*\$?(\d[\d,]*(?:\.\d+)?)[a-z ]*\.?$)");
    Findings found;
    for (const Term& term : evidence.flow.terms) {
        const QString comment =
            term.op == Op::Variable && term.live && term.value ? commentOn(term, evidence.source) : "";
        if (comment.isEmpty()) {
            continue;
        }
        const Term& sum = *term.inputs[0];
        const auto claimed = numberIn(claim.match(comment).captured(1));
        if (claimed && sum.isArithmetic() &&
            !drawsOn(sum, [&](const Term& part) { return part.value && std::abs(*part.value - *claimed) < 0.01; })) {
            found.push_back({Strength::Fair, term.line(),
                             QObject::tr("The comment says %1, but %2 is %3.")
                                 .arg(shown(*claimed), evidence.code(term), shown(*term.value))});
            continue;
        }
        const auto words = splitWords(comment);
        const bool isOneSum = sum.isArithmetic() && !sum.inputs[0]->isArithmetic() && !sum.inputs[1]->isArithmetic();
        const Op said = words.empty()                    ? Op::Other
                        : words[0].is("add")             ? Op::Add
                        : words[0].is("subtract deduct") ? Op::Subtract
                        : words[0].is("multiply")        ? Op::Multiply
                        : words[0].is("divide")          ? Op::Divide
                                                         : Op::Other;
        const bool isOpposite = said != Op::Other && sum.isSum() == (said == Op::Add || said == Op::Subtract) &&
                                said != (sum.isQuotient() ? Op::Divide : sum.op);
        if (isOneSum && isOpposite) {
            found.push_back({Strength::Fair, term.line(),
                             QObject::tr("The comment says to %1, but %2 does the opposite.")
                                 .arg(QString::fromStdString(words[0].text), evidence.code(sum))});
        }
    }
    return found;
}

} // namespace pal::explain
