#include "core/optimise/split.h"

#include "core/eval/judge.h"
#include "core/eval/question_table.h"
#include "core/eval/wording.h"
#include "core/prompt/examples.h"

#include <QObject>
#include <QSet>

#include <map>

namespace pal::optimising {
namespace {

/// Lets each question through once, over all the sources that it reads.
class Sieve {
public:
    Sieve(Transaction& sql, const Goal& goal, const Template& source, const Watch& watch)
        : m_sql(sql), m_goal(goal), m_source(source), m_watch(watch) {
        for (const QString& question : exampleQuestions(goal.settings.templateText)) {
            m_seen << comparableQuestion(question);
        }
    }

    Result<Portion> read(const RowSource& rows) {
        std::map<QByteArray, StoredRow> ordered;
        const auto take = [&](const RunRow& row) {
            const LabelMark mark = readMark(m_sql, row);
            const QString question = comparableQuestion(row.inputs.value("question"));
            if (mark.doubtful || (!row.labelAfter(mark) && m_goal.settings.check.isEmpty())) {
                ++m_ungradable;
            } else if (m_seen.contains(question)) {
                ++m_repeats;
            } else {
                m_seen << question;
                ordered[placeInOrder(m_goal.seed, question)] = {{.mark = mark}, row};
                // Without further inputs only a question's size can fail, which is found when its row is asked.
                if (!m_source.inputs.isEmpty() || ordered.size() == 1) {
                    return row.pose(m_source).and_then([&](const Problem&) { return m_watch.reach(m_read++, 0); });
                }
            }
            return m_watch.reach(m_read++, 0);
        };
        return (rows ? rows(take) : Result<>()).map([&] {
            Portion part;
            for (auto& [place, row] : ordered) {
                part << std::move(row);
            }
            return part;
        });
    }

    [[nodiscard]] bool foundNoLabel() const { return m_ungradable > 0 && m_ungradable == m_read; }

    [[nodiscard]] QStringList notes() const {
        QStringList notes;
        if (m_ungradable > 0) {
            notes << QObject::tr("Rows left out for a missing or doubtful label: %1.").arg(countText(m_ungradable));
        }
        if (m_repeats > 0) {
            notes << QObject::tr("Rows left out for repeating another's question, or an example's: %1.")
                         .arg(countText(m_repeats));
        }
        return notes;
    }

private:
    Transaction& m_sql;
    const Goal& m_goal;
    const Template& m_source;
    const Watch& m_watch;
    QSet<QString> m_seen;
    int m_read = 0;
    int m_ungradable = 0;
    int m_repeats = 0;
};

QByteArray digestOf(const Split& split) {
    QStringList texts;
    for (const Portion* part : {&split.training, &split.validation, &split.test}) {
        texts << QString::number(part->size());
        for (const StoredRow& stored : *part) {
            const std::optional<Label> label = stored.row.labelAfter(stored.summary.mark);
            texts << stored.row.inputs.values() << (label ? labelToText(*label) : QString());
        }
    }
    return hashOf(texts);
}

} // namespace

QByteArray placeInOrder(int seed, const QString& text) {
    return hashOf({QString::number(seed), text});
}

Result<Split> splitRows(Transaction& sql, const Goal& goal, const Template& source, const Watch& watch) {
    Sieve sieve(sql, goal, source, watch);
    Split split;
    // A question that two files hold stays in the one that is read first.
    for (const auto& [rows, part] :
         {std::pair{&goal.test, &split.test}, {&goal.validation, &split.validation}, {&goal.rows, &split.training}}) {
        const Result<Portion> read = sieve.read(*rows);
        if (!read) {
            return tl::unexpected(read.error());
        }
        *part = *read;
    }
    if (sieve.foundNoLabel()) {
        return failure(QObject::tr("No row has a label, so right replies cannot be told from wrong ones. Choose the "
                                   "labels' column, or grade by a Python check."));
    }
    const auto takeShare = [&rest = split.training](qsizetype parts) {
        const Portion share = rest.first(rest.size() / parts);
        rest.remove(0, share.size());
        return share;
    };
    split.test = goal.test ? split.test : takeShare(goal.validation ? 2 : 3);
    split.validation = goal.validation ? split.validation : takeShare(2);
    split.notes = sieve.notes();

    if (std::min({split.training.size(), split.validation.size(), split.test.size()}) < Goal::leastRowsInPart) {
        const QString sizes = QObject::tr("There are too few rows: %1 for training, %2 for validation and %3 for the "
                                          "test, where each needs %4.")
                                  .arg(countText(split.training.size()), countText(split.validation.size()),
                                       countText(split.test.size()), countText(Goal::leastRowsInPart));
        return failure((QStringList(sizes) + split.notes).join(' '));
    }
    if (goal.testRows > split.test.size()) {
        return failure(QObject::tr("Only %1 rows are set aside for the test, not %2.")
                           .arg(countText(split.test.size()), countText(goal.testRows)));
    }
    split.digest = digestOf(split);
    return split;
}

} // namespace pal::optimising
