#pragma once

#include "core/solve/recording.h"
#include "core/store/database.h"

#include <QDateTime>

namespace pal {

/// A template's text as it was run.
struct TemplateVersion {
    qint64 id = 0;
    QDateTime firstRun;
    QString text;
    int solutions = 0;
};

struct PastSolution {
    qint64 id = 0;
    QDateTime time;
    QString templateOrigin;
    QString model;
    QString question;
    QString outcome;
    std::optional<QString> answer;
    QString program; ///< The deciding attempt's, or its reply if it has none.
};

/// Every solution, and every version of a template that was run, in history.db. No call waits for the disk.
/// A template's origin is a shipped one's name, a file's absolute path, or empty.
class History {
public:
    explicit History(const QString& folder);

    QCoro::Task<Result<>> keep(const QString& origin, const Recording& recording, const Solution& solution);
    QCoro::Task<Result<>> keepVersion(const QString& origin, const QString& text);
    /// For a template that was saved under another name: it takes along the versions that it had.
    QCoro::Task<Result<>> copyVersions(const QString& from, const QString& to);

    /// The newest first, from those older than `beforeId`. Each word must stand in the question, answer, program,
    /// outcome, model or template's name, in any case.
    QCoro::Task<Result<QList<PastSolution>>> search(const QString& words, int limit,
                                                    std::optional<qint64> beforeId = {});
    QCoro::Task<Result<Recording>> recording(qint64 id);
    QCoro::Task<Result<>> forget(qint64 id);

    /// The oldest first.
    QCoro::Task<Result<QList<TemplateVersion>>> versions(const QString& origin);

private:
    DatabaseThread m_database;
};

} // namespace pal
