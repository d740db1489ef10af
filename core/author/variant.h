#pragma once

#include "core/base/result.h"

#include <QStringList>

#include <optional>
#include <stop_token>

// A template changed in one respect, so that two runs show what that is worth. docs/ablations.md describes each way.
namespace pal {

class Sandbox;

struct Alteration {
    /// The ablations of the PAL paper, and then hints as a repair.
    enum class Kind : std::uint8_t {
        NoComments,
        MeaninglessNames,
        FewerExamples,
        ReorderedExamples,
        PredictedResult,
        HintRepair
    };

    Kind kind = Kind::NoComments;
    std::optional<int> number; ///< The examples to keep, or the order's seed.
};

/// As the command line spells them, in the order of their kinds.
QStringList ablationNames();
/// Reads "fewer-examples:2", or several with + between them.
Result<QList<Alteration>> parseAblations(const QString& text);

struct Variant {
    QString name; ///< "math (no comments)"
    QString text;
    QStringList notes; ///< What could not be changed, and may work against the change.
};

/// What a variant was named before its last change. Empty for any other name.
QString nameVariedFrom(const QString& name);

/// Makes each change in turn. One that would change nothing, or would change an example's answer, is an error.
/// It waits for the sandbox, in which it runs the examples.
Result<Variant> varied(Variant source, const QList<Alteration>& alterations, Sandbox& sandbox,
                       const std::stop_token& stop = {});

} // namespace pal
