#pragma once

#include "core/eval/run_store.h"
#include "ui/datasets/when_done.h"

#include <QAbstractTableModel>
#include <QCache>
#include <QTimer>

namespace pal::ui {

/// Some of a run's rows. It holds their numbers, and fetches the rest of a row when a view first asks for it.
class RowsModel : public QAbstractTableModel {
    Q_OBJECT

public:
    /// In the order of RowQuery::Order.
    enum Column : std::uint8_t { Number, Grade, Question, Answer, Target, Cause, Attempts, Tokens, Seconds, Count };
    /// A row that changed between two runs was fixed if it is right now, and broken if not.
    enum class Wording : std::uint8_t { Verdicts, Changes };

    RowsModel(const RunStore& store, Wording wording, QObject* parent);

    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] int columnCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

    /// Of the same run, what has been fetched stays in view until it has been fetched again.
    void show(RunId run, const QList<int>& numbers);
    [[nodiscard]] RunId run() const { return m_run; }
    [[nodiscard]] const QList<int>& numbers() const { return m_numbers; }

signals:
    void failed(const QString& message);

private:
    struct Fetched {
        RowSummary row;
        int generation = 0;
    };

    [[nodiscard]] QString textOf(const RowSummary& row, int column) const;
    void fetch();

    const RunStore& m_store;
    Wording m_wording;
    RunId m_run = 0;
    QList<int> m_numbers;
    QCache<int, Fetched> m_fetched{4000}; ///< By number.
    int m_generation = 0;
    mutable QList<int> m_missed; ///< Places that a view asked for in vain, the latest last.
    mutable QTimer m_soon;
    bool m_isFetching = false;
    LatestWork m_fetching;
};

} // namespace pal::ui
