#include "core/prompt/chain.h"

#include "core/prompt/code_lines.h"
#include "core/prompt/contract_terms.h"
#include "core/prompt/header.h"
#include "core/prompt/header_edit.h"
#include "core/prompt/library.h"
#include "core/prompt/needs.h"

#include <QObject>
#include <QRegularExpression>

#include <algorithm>

namespace pal {
namespace {

/// From 1, that of its `%% stage:`.
int lineOf(const StageSection& stage) {
    return static_cast<int>(stage.lines.first);
}

Result<> checkName(const StageSection& section, const Template& whole, const QList<Stage>& earlier) {
    static const QRegularExpression identifier(R"(^[A-Za-z][A-Za-z0-9_]{0,39}$)");
    // A variable with one of the last three names would pass for the next stage's answer.
    static const QStringList reserved{"question", "environment", "outputs", "answer", "ans", "result"};
    if (!section.name.contains(identifier)) {
        return failure(QObject::tr("Write “%% stage: NAME” or “%% stage: NAME uses TEMPLATE”, with a name of up to 40 "
                                   "letters, digits and underscores."),
                       lineOf(section));
    }
    if (reserved.contains(section.name) || whole.inputs.contains(section.name) ||
        std::ranges::count(earlier, section.name, &Stage::name) > 0) {
        return failure(QObject::tr("The name “%1” is taken. Give this stage another.").arg(section.name),
                       lineOf(section));
    }
    return {};
}

Result<Template> templateOf(const Stage& stage, const Template& whole) {
    Template base = whole;
    base.description.clear();
    base.method = Method::Pal;
    base.inputs.clear();
    base.chain.reset();
    base.environment.isStage = true;
    const bool isWritten = stage.uses.isEmpty();
    if (!isWritten && !shippedTemplateNames().contains(stage.uses)) {
        return failure(QObject::tr("“%1” is not a built-in template (%2). Write any other into the chain.")
                           .arg(stage.uses, shippedTemplateNames().join(", ")),
                       lineOf(stage));
    }
    const QString text = isWritten ? stage.text : readTemplateText(stage.uses).value_or(QString());
    if (namesMethod(splitLines(text), Method::Chain)) {
        return failure(QObject::tr("A stage cannot itself be a chain."), lineOf(stage));
    }
    return parseOver(base, text).map_error([&](const Error& error) {
        return Error{QObject::tr("Stage “%1”: %2").arg(stage.name, error.message),
                     lineOf(stage) + (isWritten ? error.line : 0)};
    });
}

Result<Stage> readStage(const StageSection& section, const QStringList& lines, const Template& whole) {
    static const QRegularExpression braced(R"(\{ ?([A-Za-z]\w*) ?\})");
    Stage stage{section, lines.sliced(section.lines.first, section.lines.size()).join('\n')};
    return templateOf(stage, whole).map([&](const Template& source) {
        stage.source = source;
        stage.takes = source.inputs;
        for (const QRegularExpressionMatch& match : braced.globalMatch(stage.uses.isEmpty() ? QString() : stage.text)) {
            stage.takes << match.captured(1);
        }
        stage.takes.removeIf([&](const QString& name) { return name == "question" || whole.inputs.contains(name); });
        stage.gives << stage.name;
        for (const Declared& output : source.contract ? source.contract->outputs : QList<Declared>()) {
            stage.gives << output.name;
        }
        stage.takes.removeDuplicates();
        stage.gives.removeDuplicates();
        return stage;
    });
}

/// Checks that each value comes from just one stage, and holds that to the type that is wanted of it.
Result<> connect(QList<Stage>& stages) {
    QStringList known;
    for (const Stage& stage : std::as_const(stages)) {
        known << stage.gives;
    }
    for (Stage& stage : stages) {
        for (const QString& name : QStringList(stage.takes)) {
            const InputDetails wanted = stage.source.inputDetails.value(name);
            const qsizetype givers = known.count(name);
            if (givers == 0 && wanted.defaultValue) {
                stage.takes.removeAll(name);
            } else if (givers != 1) {
                return failure((givers == 0 ? QObject::tr("Stage “%1” takes “%2”, which is no input of the chain, and "
                                                          "which no stage gives. The stages give: %3.")
                                            : QObject::tr("Stage “%1” takes “%2”, which several stages give: %3."))
                                   .arg(stage.name, name, known.join(", ")),
                               lineOf(stage));
            } else if (const auto giver = std::ranges::find(stages, name, &Stage::name);
                       giver != stages.end() && giver->source.answerType == AnswerType::Any &&
                       !giver->source.contract) {
                giver->source.answerType = wanted.type;
            }
        }
    }
    return {};
}

Result<QList<Stage>> inOrder(QList<Stage> waiting) {
    const auto awaitedBy = [&](const Stage& stage) {
        return std::ranges::find_if(std::as_const(waiting), [&](const Stage& other) {
            return std::ranges::find_first_of(other.gives, stage.takes) != other.gives.end();
        });
    };
    QList<Stage> ordered;
    while (!waiting.isEmpty()) {
        const auto ready = std::ranges::find_if(std::as_const(waiting),
                                                [&](const Stage& stage) { return awaitedBy(stage) == waiting.cend(); });
        if (ready == waiting.cend()) {
            QStringList path;
            auto at = waiting.cbegin();
            for (; !path.contains(at->name); at = awaitedBy(*at)) {
                path << at->name;
            }
            return failure(QObject::tr("These stages form a cycle, each taking a value from the next: %1.")
                               .arg((path.sliced(path.indexOf(at->name)) << at->name).join(" → ")),
                           lineOf(*at));
        }
        ordered << waiting.takeAt(ready - waiting.cbegin());
    }
    return ordered;
}

Result<> checkTop(const Template& whole, const QStringList& lines, const QList<StageSection>& sections) {
    if (sections.isEmpty() || sections.size() > maxStages) {
        return failure(
            QObject::tr("A chain has from 1 to %1 stages. Start each with a line such as “%% stage: compute”.")
                .arg(maxStages),
            lineOfSetting(lines, "method"));
    }
    for (qsizetype line = headerLength(lines); line + 1 < sections.first().lines.first; ++line) {
        if (!lines[line].trimmed().isEmpty()) {
            return failure(QObject::tr("This text is in no stage, so it would never be sent."),
                           static_cast<int>(line + 1));
        }
    }
    if (whole.contract || whole.answerType != AnswerType::Any || isGrounded(whole)) {
        return failure(QObject::tr("An answer's type and form, and “grounding”, belong in the header of a stage."), 1);
    }
    return {};
}

} // namespace

QList<StageSection> findStages(const QStringList& lines) {
    static const QRegularExpression marker(R"(^%%\s*stage\s*:\s*(.*?)(?: +uses +(\S+))?\s*$)",
                                           QRegularExpression::CaseInsensitiveOption);
    QList<StageSection> sections;
    for (qsizetype line = namesMethod(lines, Method::Chain) ? headerLength(lines) : lines.size(); line < lines.size();
         ++line) {
        if (const auto match = lines[line].startsWith(u"%%") ? marker.match(lines[line]) : QRegularExpressionMatch();
            match.hasMatch()) {
            sections.append({match.captured(1), match.captured(2), {line + 1, line + 1}});
        } else if (!sections.isEmpty()) {
            sections.last().lines.end = line + 1;
        }
    }
    return sections;
}

const Stage* Chain::find(const QString& name) const {
    const auto found = std::ranges::find(stages, name, &Stage::name);
    return found == stages.end() ? nullptr : &*found;
}

void declareResult(Template& target, const QString& stage) {
    target.chain = std::make_shared<Chain>(Chain{stage});
}

Result<Template> readChain(Template whole, const QStringList& lines) {
    if (whole.method != Method::Chain) {
        return failure(QObject::tr("“result” names a stage, so it needs “method: chain”."),
                       lineOfSetting(lines, "result"));
    }
    const QList<StageSection> sections = findStages(lines);
    Result<> sound = checkTop(whole, lines, sections);
    QList<Stage> written;
    for (const StageSection& section : sections) {
        sound = sound.and_then([&] { return checkName(section, whole, written); })
                    .and_then([&] { return readStage(section, lines, whole); })
                    .map([&](const Stage& stage) { written << stage; });
    }
    const auto ordered = sound.and_then([&] { return connect(written); }).and_then([&] { return inOrder(written); });
    if (!ordered) {
        return tl::unexpected(ordered.error());
    }
    Chain chain{whole.chain ? whole.chain->result : ordered->last().name, lines.first(headerLength(lines)).join('\n'),
                *ordered};
    if (chain.find(chain.result) == nullptr) {
        return failure(QObject::tr("“result” names the stage “%1”, but there is none.").arg(chain.result),
                       lineOfSetting(lines, "result"));
    }
    for (bool isAfterResult = false; Stage & stage : chain.stages) {
        Template& source = stage.source;
        stage.isWords = answersInProse(source.method) && stage.name != chain.result &&
                        source.answerType == AnswerType::Any && !source.contract;
        // Free words never agree, and what follows the result cannot change it.
        source.samples = stage.isWords || isAfterResult ? 1 : source.samples;
        isAfterResult = isAfterResult || stage.name == chain.result;
        for (const Attachment& file : source.environment.files) {
            if (std::ranges::count(whole.environment.files, file.name, &Attachment::name) == 0) {
                whole.environment.files.push_back(file);
            }
        }
    }
    whole.hasRoles = chain.stages.first().source.hasRoles;
    whole.turns = chain.stages.first().source.turns;
    whole.chain = std::make_shared<Chain>(chain);
    return whole;
}

const Template& answeringPart(const Template& source) {
    return source.chain ? source.chain->find(source.chain->result)->source : source;
}

} // namespace pal
