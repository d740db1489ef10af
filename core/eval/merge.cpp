#include "core/eval/merge.h"

#include "core/eval/judge.h"
#include "core/eval/question_table.h"
#include "core/eval/regrade.h"
#include "core/eval/run_file.h"
#include "core/eval/run_lines.h"
#include "core/eval/run_lock.h"
#include "core/eval/run_table.h"
#include "core/eval/solution_json.h"

#include <QFileInfo>

namespace pal {
namespace {

constexpr qint64 maxLineBytes = 256 << 20;

/// Empty at the end of the file.
Result<QByteArray> nextLine(QFile& file) {
    std::array<char, 1 << 16> piece;
    QByteArray line;
    for (qint64 size = 0; !line.endsWith('\n') && (size = file.readLine(piece.data(), piece.size())) > 0;) {
        if (line.append(piece.data(), size).size() > maxLineBytes) {
            return failure(QObject::tr("It is longer than the limit of %1 MB.").arg(maxLineBytes >> 20));
        }
    }
    return line;
}

/// The parts' rows and solutions in temporary tables, and what they say of their run.
class Gathering {
public:
    Gathering(Transaction& sql, const QString& locks, const QList<RunPart>& parts, const Watch& watch)
        : m_watch(watch) {
        sql.run("CREATE TEMP TABLE gathered (number INTEGER PRIMARY KEY, json)");
        for (const RunPart& part : parts) {
            if (const auto* id = std::get_if<RunId>(&part)) {
                addStored(sql, readRun(sql, locks, *id));
            } else {
                addFile(sql, std::get<QString>(part));
            }
        }
        orFail(sql, checkWhole());
    }

    /// As a run of its own, with every row pending.
    RunId store(Transaction& sql) const {
        Run run = m_settings->run;
        run.dataset = m_rows.store(sql);
        run.settings.shard = {};
        const RunId id = addRun(sql, run);
        addRows(sql, id);
        return id;
    }

    /// By row.
    [[nodiscard]] const QMap<int, LabelMark>& marks() const { return m_marks; }

private:
    void addStored(Transaction& sql, const Run& run) {
        forEachLine(sql, run, [&](const QByteArray& line) {
            orFail(sql, add(sql, line).map_error([&](const Error& error) {
                return Error{QObject::tr("Run %1: %2").arg(QString::number(run.id), error.message)};
            }));
            return true;
        });
        if (m_settings) {
            m_settings->run.settings.model = run.settings.model;
        }
    }

    void addFile(Transaction& sql, const QString& path) {
        QFile file(path);
        if (!file.open(QIODevice::ReadOnly)) {
            sql.fail({QObject::tr("Cannot read %1: %2.").arg(path, file.errorString())});
        }
        m_partHasSettings = false;
        bool atEnd = false;
        for (int number = 1; !atEnd && !sql.failed(); ++number) {
            const Result<> added = nextLine(file).and_then([&](const QByteArray& line) {
                atEnd = line.isEmpty();
                return line.trimmed().isEmpty() ? Result<>() : add(sql, line);
            });
            if (!added) {
                sql.fail(
                    {QObject::tr("%1, line %2: %3").arg(path, QString::number(number), added.error().message), number});
            }
        }
    }

    Result<> add(Transaction& sql, const QByteArray& text) {
        const Result<RunLine> line = readLine(text);
        if (!line) {
            return tl::unexpected(line.error());
        }
        if (const Result<> fits = line->settings ? adopt(*line->settings) : Result<>(); !fits) {
            return fits;
        }
        if (!m_partHasSettings) {
            return failure(QObject::tr("It lacks the run's settings, which the first line of an export has."));
        }
        if (!m_rows.add(sql, line->row)) {
            return failure(QObject::tr("Row %1 is given twice.").arg(line->row.number));
        }
        if (line->mark != LabelMark()) {
            m_marks.insert(line->row.number, line->mark);
        }
        sql.run("INSERT INTO gathered VALUES (?, ?)", {line->row.number, line->solution});
        return m_watch.reach(m_rows.size(), 2 * m_settings->rows);
    }

    Result<> adopt(const LineSettings& settings) {
        m_partHasSettings = true;
        m_shards << settings.run.settings.shard.index;
        if (!m_settings) {
            m_settings = settings;
            return parseTemplate(settings.run.settings.templateText).map([](const Template&) {});
        }
        Run& ours = m_settings->run;
        const Run& theirs = settings.run;
        ours.seconds = std::max(ours.seconds, theirs.seconds);
        for (const auto& [same, what] :
             {std::pair(m_settings->digest == settings.digest, QObject::tr("data set")),
              std::pair(ours.settings.templateText == theirs.settings.templateText,
                        QObject::tr("template or a setting")),
              std::pair(ours.modelName == theirs.modelName, QObject::tr("model")),
              std::pair(ours.files == theirs.files, QObject::tr("set of attached files")),
              std::pair(ours.settings.check == theirs.settings.check, QObject::tr("check")),
              std::pair(ours.settings.shard.count == theirs.settings.shard.count, QObject::tr("number of shards"))}) {
            if (!same) {
                return failure(
                    QObject::tr("It is from another run than the parts before it: the %1 differs.").arg(what));
            }
        }
        return {};
    }

    [[nodiscard]] Result<> checkWhole() const {
        if (!m_settings) {
            return failure(QObject::tr("There are no rows to merge."));
        }
        const int count = m_settings->run.settings.shard.count;
        if (m_rows.size() == m_settings->rows) {
            return count == 1 || m_rows.digest() == m_settings->digest
                       ? Result<>()
                       : failure(QObject::tr("A question or a label has been changed since the shards were run."));
        }
        constexpr int mostNamed = 20;
        QStringList missing;
        for (int index = 1; index <= std::min(count, m_settings->rows) && missing.size() < mostNamed; ++index) {
            if (!m_shards.contains(index)) {
                missing << QString("%1/%2").arg(index).arg(count);
            }
        }
        return failure(
            QObject::tr("The parts hold %1 of the run's %2 rows. ").arg(m_rows.size()).arg(m_settings->rows) +
            (missing.isEmpty() ? QObject::tr("A file has been cut or added to.")
                               : QObject::tr("Missing shards: %1.").arg(missing.join(", "))));
    }

    Watch m_watch;
    StagedRows m_rows;
    std::optional<LineSettings> m_settings;
    QSet<int> m_shards;
    QMap<int, LabelMark> m_marks;
    bool m_partHasSettings = false;
};

/// In batches, graded outside the write, so that neither memory nor other writers' waiting grows with the run.
Result<> gradeGathered(Database& database, const Run& run, const Watch& watch) {
    constexpr int rowsPerBatch = 1000;
    const Judge judge(run.settings, watch.stop);
    Result<> going = judge.tryOut();
    for (int done = 0, last = 0; going && done < run.score.total;) {
        QList<RowResult> results;
        going = database.read([&](Transaction& sql) {
            const auto grade = [&](const StoredRow& stored) {
                last = stored.row.number;
                const QByteArray json = sql.value("SELECT json FROM gathered WHERE number = ?", {last}).toByteArray();
                if (const Result<Solution> solution = readSolution(json)) {
                    results << judge.resultOf(stored, *solution, json);
                }
                orFail(sql, watch.reach(run.score.total + ++done, 2 * run.score.total));
                return done % rowsPerBatch != 0;
            };
            forEachRow(sql, run.id, grade, "results.number > ?", {last});
        });
        going = going.and_then([&] {
            return database.write([&](Transaction& sql) {
                for (const RowResult& result : std::as_const(results)) {
                    writeResult(sql, run.id, result);
                }
            });
        });
    }
    return going;
}

Result<Merged> takeMarks(Database& database, const QString& locks, RunId id, const QMap<int, LabelMark>& marks) {
    int taken = 0;
    for (auto mark = marks.begin(); mark != marks.end(); ++mark) {
        const Result<bool> isMarkedHere = database.read([&](Transaction& sql) {
            return sql
                .value("SELECT count(*) FROM results JOIN marks USING (key) WHERE run = ? AND number = ? "
                       "AND (marks.doubtful OR marks.corrected != '')",
                       {id, mark.key()})
                .toBool();
        });
        const Result<> written = isMarkedHere.and_then([&](bool isMarked) {
            taken += isMarked ? 0 : 1;
            return isMarked ? Result<>() : writeMark(database, locks, id, mark.key(), *mark);
        });
        if (!written) {
            return tl::unexpected(written.error());
        }
    }
    return Merged{
        id, taken == 0
                ? QString()
                : QObject::tr("Labels that came corrected or doubted, and now are so in every run: %1.").arg(taken)};
}

Result<Merged> merge(Database& database, const QString& locks, const QList<RunPart>& parts, const Watch& watch) {
    std::shared_ptr<RunLock> lock;
    QMap<int, LabelMark> marks;
    return database.read([&](Transaction& sql) { return Gathering(sql, locks, parts, watch); })
        .and_then([&](const Gathering& gathered) {
            marks = gathered.marks();
            return database.write([&](Transaction& sql) {
                const RunId id = gathered.store(sql);
                lock = orFail(sql, RunLock::take(locks, id));
                return readRun(sql, locks, id);
            });
        })
        .and_then([&](const Run& run) {
            const Result<Merged> merged =
                gradeGathered(database, run, watch).and_then([&] { return takeMarks(database, locks, run.id, marks); });
            if (!merged) {
                std::ignore = database.write([&](Transaction& sql) { deleteRun(sql, run.id); });
            }
            return merged;
        });
}

} // namespace

QCoro::Task<Result<Merged>> mergeRuns(const RunStore& store, QList<RunPart> parts, Watch watch) {
    return store.file().apart(
        [=, locks = store.file().locks](Database& database) { return merge(database, locks, parts, watch); });
}

bool isRunExport(const QString& path) {
    QFile file(path);
    return file.open(QIODevice::ReadOnly) && nextLine(file).and_then(readLine).has_value();
}

Plan planImport(const QString& path, RunSettings settings) {
    settings.model = {"replay:" + path};
    const QStringList inputs = parseTemplate(settings.templateText).value_or(Template()).inputs;
    const RowSource lines =
        rowsOfFile({.source = {.path = path, .mapping = {.question = "question"}, .inputs = inputs}});
    // Further lines for a question are its further replies, not rows.
    const RowSource rows = [lines](const RowSink& sink) {
        QSet<QByteArray> seen;
        return lines([&](RunRow row) {
            const qsizetype before = seen.size();
            seen << hashOf({row.inputs.value("question").trimmed()});
            row.number = static_cast<int>(seen.size());
            return seen.size() > before ? sink(row) : Result<>();
        });
    };
    return {QFileInfo(path).completeBaseName(), rows, {settings}};
}

} // namespace pal
