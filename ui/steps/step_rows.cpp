#include "ui/steps/step_rows.h"

#include "core/trace/step.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/row_list.h"

namespace pal::ui {

using debug::Row;

StepRows::StepRows(const Playback& playback) : m_playback(playback) {
    connect(&playback, &Playback::replayChanged, this, &StepRows::rebuild);
}

void StepRows::setFolding(bool fold) {
    m_fold = fold;
    rebuild();
}

void StepRows::rebuild() {
    beginResetModel();
    m_texts.clear();
    if (m_replay != m_playback.replay()) {
        m_reader.reset();
        m_replay = m_playback.replay();
    }
    m_rows = m_replay ? m_replay->loops.rowsAround(m_playback.step(), m_fold) : std::vector<Row>();
    endResetModel();
}

QModelIndex StepRows::reveal() {
    if (!m_replay) {
        return {};
    }
    const auto holder = [this] { return std::ranges::lower_bound(m_rows, m_playback.step(), {}, &Row::last); };
    if (holder()->kind != Row::Kind::Step) {
        rebuild();
    }
    return index(static_cast<int>(holder() - m_rows.begin()));
}

std::size_t StepRows::stepFor(const QModelIndex& index) const {
    const Row& row = m_rows[static_cast<std::size_t>(index.row())];
    return row.last < m_playback.step() ? row.last : row.first;
}

int StepRows::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(m_rows.size());
}

QString StepRows::textOf(const Row& row) const {
    const QString code =
        QString::fromStdString(
            std::string(m_replay->trace.source().line(m_replay->trace.mark(row.first).line).substr(0, 400)))
            .trimmed();
    const std::size_t steps = row.last - row.first + 1;
    if (row.kind == Row::Kind::Distant) {
        return (row.first == 0 ? tr("%L1 earlier steps") : tr("%L1 later steps")).arg(steps) + '\n' +
               tr("Click to go there");
    }
    if (row.kind == Row::Kind::Turns) {
        const QString turns = row.lastTurn - row.firstTurn + 1 == row.turns ? tr("All %L1 turns").arg(row.turns)
                              : row.firstTurn == row.lastTurn
                                  ? tr("Turn %L1").arg(row.firstTurn)
                                  : tr("Turns %L1 to %L2").arg(row.firstTurn).arg(row.lastTurn);
        return code + '\n' + tr("%1, folded").arg(turns);
    }
    if (m_playback.isConcealed() && row.first > m_playback.step()) {
        return code;
    }
    if (!m_texts.contains(row.first)) {
        constexpr std::size_t valueRoom = 120;
        if (!m_reader) {
            m_reader.emplace(m_replay->trace);
        }
        m_reader->seek(row.first);
        const std::string summary = describeStep(*m_reader, m_replay->execution.outputView(), valueRoom).summary();
        const std::string shown =
            summary.empty() ? debug::WorkingReader(m_replay->timeline, {}).at(row.first).text() : summary;
        m_texts.insert(row.first, code + '\n' + QString::fromStdString(shown.substr(0, 2000)));
    }
    return m_texts.value(row.first);
}

QVariant StepRows::data(const QModelIndex& index, int role) const {
    const Row& row = m_rows[static_cast<std::size_t>(index.row())];
    const trace::StepMark mark = m_replay->trace.mark(row.first);
    const bool distant = row.kind == Row::Kind::Distant;
    switch (role) {
    case Qt::DisplayRole:
        return textOf(row);
    case Qt::ToolTipRole:
        return plainToolTip(textOf(row));
    case Qt::DecorationRole:
        return row.kind == Row::Kind::Step ? QVariant() : icon("chevron-bar-expand", Colour::Muted);
    case GutterRole:
        return distant ? QString() : QString::number(mark.line);
    case TagRole:
        return row.kind == Row::Kind::Step && row.turns > 0 ? tr("turn %L1 of %L2").arg(row.firstTurn).arg(row.turns)
                                                            : QString();
    case IndentRole:
        return distant ? 0 : mark.depth;
    case IsCodeRole:
        return !distant;
    case IsAheadRole:
        return row.kind != Row::Kind::Step || row.first > m_playback.step();
    default:
        return {};
    }
}

} // namespace pal::ui
