#include "core/optimise/candidates.h"

#include "core/author/checker.h"
#include "core/model/reply_text.h"
#include "core/prompt/code_lines.h"

#include <QRegularExpression>
#include <QSet>

#include <algorithm>
#include <cmath>

namespace pal::optimising {
namespace {

/// The cosine of two questions' words, each weighted by its rarity. Numbers are left out.
class Likeness {
public:
    explicit Likeness(const QStringList& asked) : m_questions(static_cast<double>(asked.size())) {
        for (const QString& question : asked) {
            for (const QString& word : wordsOf(question)) {
                ++m_counts[word];
            }
        }
    }

    /// Of that question to each of the others.
    [[nodiscard]] QList<double> between(const QString& question, const QStringList& others) {
        const Weights own = weightsOf(question);
        QList<double> all;
        for (const QString& other : others) {
            const Weights theirs = weightsOf(other);
            double& sum = all.emplace_back(0);
            for (const auto& [word, weight] : own.asKeyValueRange()) {
                sum += weight * theirs.value(word);
            }
        }
        return all;
    }

private:
    /// Ordered, so that sums come out the same in every process.
    using Weights = QMap<QString, double>;

    static QStringList wordsOf(const QString& question) {
        // In scripts without spaces, each sign counts as a word.
        static const QRegularExpression word(R"([\p{Han}\p{Sm}%$]|(?:(?!\p{Han})\p{L})+)");
        QStringList words;
        for (const QRegularExpressionMatch& match : word.globalMatch(question)) {
            words << match.captured().toCaseFolded();
        }
        words.removeDuplicates();
        return words;
    }

    Weights weightsOf(const QString& question) {
        Weights& weights = m_known[question];
        if (weights.isEmpty()) {
            double squares = 0;
            for (const QString& word : wordsOf(question)) {
                weights[word] = std::log((m_questions + 2) / (m_counts.value(word) + 1));
                squares += weights[word] * weights[word];
            }
            for (double& weight : weights) {
                weight /= std::sqrt(squares);
            }
        }
        return weights;
    }

    double m_questions;
    QHash<QString, int> m_counts;
    QHash<QString, Weights> m_known;
};

std::optional<NewExample> exampleOf(const Trial& trial, const Template& source) {
    constexpr qsizetype maxCharacters = 4000;
    const Attempt& attempt = trial.attempt;
    const bool isProse = answersInProse(source.method);
    const QString reply = isProse ? withoutReasoning(attempt.reply.text).trimmed() : attempt.program;
    // A repaired program is whole, but repaired prose may be no more than its last line.
    if (!trial.isRight() || (isProse && attempt.number > 1) || reply.size() > maxCharacters) {
        return std::nullopt;
    }
    return NewExample{trial.row.inputsFor(source), reply, attempt.execution.answer.value_or(QString())};
}

Result<Candidate> candidateOf(QString text, const QList<Found>& chosen, bool replacing) {
    const qsizetype own = findExamples(splitLines(text)).all.size();
    QStringList rows;
    qsizetype firstAdded = -1;
    for (const Found& found : chosen) {
        const Result<LineEdit> edit = adding(text, found.example);
        if (!edit) {
            return tl::unexpected(edit.error());
        }
        text = edited(text, *edit);
        firstAdded = firstAdded < 0 ? edit->first : firstAdded;
        rows << QString::number(found.row);
    }
    if (replacing && own > 0) {
        // Switching an example off keeps every line in its place.
        const QStringList lines = splitLines(text);
        QList<Example> examples = findExamples(lines).all;
        examples.remove(
            std::ranges::count_if(examples, [&](const Example& one) { return one.lines.first < firstAdded; }),
            chosen.size());
        for (const Example& example : std::as_const(examples)) {
            text = example.enabled ? edited(text, switching(lines, example, false)) : text;
        }
    }
    const QString which = (rows.size() == 1 ? QObject::tr("Row %1") : QObject::tr("Rows %1")).arg(rows.join(", "));
    return Candidate{(replacing ? QObject::tr("%1 in place of its examples") : QObject::tr("%1 added")).arg(which),
                     text};
}

} // namespace

QList<Found> examplesFrom(const QList<Trial>& trials, const QString& templateText, Sandbox& sandbox,
                          const std::stop_token& stop) {
    const Template source = parseTemplate(templateText).value_or(Template());
    Checker checker(sandbox);
    QList<Found> pool;
    for (const Trial& trial : trials) {
        const std::optional<NewExample> example = exampleOf(trial, source);
        const Result<LineEdit> edit = example ? adding(templateText, *example) : failure({});
        if (!edit) {
            continue;
        }
        const auto hasPassed = [&](const ExampleResult& result) {
            return result.example.lines.first == edit->first && result.state == ExampleResult::State::Passed;
        };
        if (std::ranges::any_of(checker.check(edited(templateText, *edit), stop).examples, hasPassed)) {
            pool.append({trial.row.number, *example, !trial.attempt.hints.isEmpty()});
        }
    }
    return pool;
}

QList<Found> bestCover(QList<Found> pool, const QStringList& failed, const QStringList& asked, qsizetype count) {
    Likeness likeness(asked);
    QHash<int, QList<double>> alike;
    for (const Found& found : std::as_const(pool)) {
        alike.insert(found.row, likeness.between(found.example.inputs.value("question"), failed));
    }
    QList<double> covered(failed.size());
    const auto worth = [&](const Found& found) {
        const QList<double> offered = alike.value(found.row);
        double gain = 0;
        for (qsizetype index = 0; index < covered.size(); ++index) {
            gain += std::max(0.0, offered[index] - covered[index]);
        }
        return std::pair(!found.hasHints, gain);
    };
    QList<Found> chosen;
    while (chosen.size() < count && !pool.isEmpty()) {
        chosen << pool.takeAt(std::ranges::max_element(pool, {}, worth) - pool.begin());
        std::ranges::transform(covered, alike.value(chosen.last().row), covered.begin(),
                               [](double before, double offered) { return std::max(before, offered); });
    }
    return chosen;
}

QList<Candidate> withExamples(const Goal& goal, const QList<Found>& pool, const QStringList& failed,
                              const QStringList& asked, qsizetype count) {
    const QString& original = goal.settings.templateText;
    const bool hasOwn = !exampleQuestions(original).isEmpty();
    QList<Found> usable = pool;
    if (std::ranges::count(pool, false, &Found::hasHints) >= goal.examples) {
        usable.removeIf([](const Found& found) { return found.hasHints; });
    }
    QList<Candidate> candidates;
    for (int draw = 0; draw < 4 * count && candidates.size() < count && !usable.isEmpty(); ++draw) {
        QList<Found> drawn = usable;
        int size = goal.examples;
        if (draw >= 2) {
            std::ranges::sort(drawn, {}, [&](const Found& found) {
                return placeInOrder(goal.seed, QString("%1 %2").arg(draw).arg(found.row));
            });
            drawn.resize((drawn.size() + 1) / 2);
            size = draw % 3 == 0 ? (size + 1) / 2 : size;
        }
        const auto made = candidateOf(original, bestCover(drawn, failed, asked, size), hasOwn && draw % 2 == 1);
        if (made && std::ranges::count(candidates, made->text, &Candidate::text) == 0) {
            candidates << *made;
        }
    }
    return candidates;
}

} // namespace pal::optimising
