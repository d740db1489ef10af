#pragma once

#include "core/eval/run_store.h"
#include "ui/datasets/when_done.h"

#include <QAbstractListModel>
#include <QTimer>

namespace pal::ui {

/// The stored runs, the newest first, and the one that the page shows.
class RunList : public QAbstractListModel {
    Q_OBJECT

public:
    explicit RunList(const RunStore& store);

    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;

    [[nodiscard]] const QList<Run>& all() const { return m_runs; }
    [[nodiscard]] bool isRead() const { return m_isRead; }
    [[nodiscard]] int rowOf(RunId id) const;
    [[nodiscard]] const Run* find(RunId id) const;
    /// Null while a new run is being set up.
    [[nodiscard]] const Run* current() const { return find(m_current); }
    [[nodiscard]] RunId currentId() const { return m_current; }
    /// 0 for none. A run that is not in the list yet is read first.
    void select(RunId id);

    /// Other processes change the store too, so it is read again every second while this is on.
    void follow(bool on);
    void refresh();
    /// Grades have changed, which a run's score need not show.
    void refreshGrades();
    void update(const Run& run);

signals:
    /// Another run, or none.
    void currentChanged();
    /// The same run has gone on, or was graded again.
    void currentUpdated();
    void changed();
    void failed(const QString& message);

private:
    void adopt(const QList<Run>& runs);
    void setCurrent(RunId id);

    const RunStore& m_store;
    QList<Run> m_runs;
    RunId m_current = 0;
    std::optional<RunId> m_awaited;
    bool m_isRead = false;
    bool m_isReading = false;
    QString m_failure;
    QTimer m_poll;
    LatestWork m_reading;
};

} // namespace pal::ui
