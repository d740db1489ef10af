#pragma once

#include "ui/session/playback.h"

namespace pal::ui {

/// The steps around the present one, with the other turns of each loop folded.
class StepRows : public QAbstractListModel {
    Q_OBJECT

public:
    explicit StepRows(const Playback& playback);

    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;

    void setFolding(bool fold);
    /// Unfolds what hides the present step, and returns its row.
    QModelIndex reveal();
    /// The step to go to for a row: of a fold, the nearest turn's start.
    [[nodiscard]] std::size_t stepFor(const QModelIndex& index) const;

private:
    void rebuild();
    [[nodiscard]] QString textOf(const debug::Row& row) const;

    const Playback& m_playback;
    std::shared_ptr<const Replay> m_replay;
    std::vector<debug::Row> m_rows;
    mutable std::optional<trace::Cursor> m_reader;
    mutable QHash<std::size_t, QString> m_texts;
    bool m_fold = true;
};

} // namespace pal::ui
