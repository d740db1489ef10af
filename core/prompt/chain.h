#pragma once

#include "core/prompt/examples.h"
#include "core/prompt/template.h"

// A chain is one text: its header, and then each stage's template under a `%% stage:` line.
namespace pal {

constexpr qsizetype maxStages = 20;

/// Where a stage stands in the text.
struct StageSection {
    QString name;
    QString uses;    ///< A shipped template's name. The section then holds only the question for it.
    LineRange lines; ///< Below its `%% stage:` line.
};

/// Empty unless the header says `method: chain`. It works on a broken template too.
QList<StageSection> findStages(const QStringList& lines);

struct Stage : StageSection {
    QString text;
    Template source;      ///< With the chain's settings where it has none of its own.
    QStringList takes;    ///< The values of other stages.
    QStringList gives;    ///< Its own name, and those of its outputs.
    bool isWords = false; ///< Its value is its whole reply.
};

struct Chain {
    QString result;      ///< The stage whose answer is the chain's.
    QString settings;    ///< The header's text.
    QList<Stage> stages; ///< Each after those whose values it takes, and otherwise as written.

    /// Null if there is none.
    [[nodiscard]] const Stage* find(const QString& name) const;
};

/// The reader of the setting `result`.
void declareResult(Template& target, const QString& stage);

/// Reads the stages under a header that has been read, and orders them.
Result<Template> readChain(Template whole, const QStringList& lines);

/// As parseTemplate, with `base` for what the header does not set.
Result<Template> parseOver(Template base, const QString& text);

/// The template that gives the answer: a chain's result, and otherwise itself.
const Template& answeringPart(const Template& source);

} // namespace pal
