#pragma once

#include "core/author/example_checks.h"
#include "core/solve/values.h"

// A chain is checked stage by stage. Its examples with one question make one worked chain.
namespace pal {

QList<Flaw> checkStageTexts(const QStringList& lines, const Chain& chain);

/// Gives each example the template that it runs under: in a chain its stage's, with the values of earlier examples.
class ExampleSources {
public:
    explicit ExampleSources(const Template& whole) : m_whole(whole) {}

    /// The indexes of those that are switched on, in the order in which they must run.
    [[nodiscard]] QList<qsizetype> order(const QList<Example>& examples) const;

    struct Source {
        Template source;
        QString key; ///< Equal for examples that run alike under one header.
    };
    /// The values are from examples that have its question, or else from the first that gave any.
    [[nodiscard]] Source of(const Example& example) const;
    /// Takes its values. Free words that are expected to give nothing get their reply as their answer.
    void note(const Example& example, ExampleRun& run);

private:
    /// Null outside a chain.
    [[nodiscard]] const Stage* stageOf(const Example& example) const;

    const Template& m_whole;
    QMap<QString, Values> m_byQuestion;
    Values m_first;
};

} // namespace pal
