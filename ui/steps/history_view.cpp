#include "ui/steps/history_view.h"

#include "core/base/background.h"
#include "core/trace/repr.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/row_list.h"

#include <QBoxLayout>
#include <QListView>
#include <QToolButton>

namespace pal::ui {

/// Of a long history, only the part around the present step is listed.
class HistoryView::Changes : public QAbstractListModel {
public:
    using QAbstractListModel::QAbstractListModel;

    void reset(std::shared_ptr<const Replay> replay = {}, debug::ValuePath path = {},
               std::vector<std::uint32_t> steps = {}) {
        beginResetModel();
        m_reader.reset();
        m_replay = std::move(replay);
        m_path = std::move(path);
        m_steps = std::move(steps);
        m_first = 0;
        endResetModel();
    }

    /// The row of the latest change up to this step.
    QModelIndex reveal(std::size_t step) {
        const auto after = static_cast<std::size_t>(std::ranges::upper_bound(m_steps, step) - m_steps.begin());
        const std::size_t centred =
            std::min(after - std::min(after, maxRows / 2), m_steps.size() - std::min(m_steps.size(), maxRows));
        if (centred != m_first && (after <= m_first + 1 || after >= m_first + maxRows)) {
            beginResetModel();
            m_first = centred;
            endResetModel();
        }
        return index(static_cast<int>(after - m_first) - 1);
    }

    [[nodiscard]] std::size_t stepAt(const QModelIndex& row) const {
        return m_steps[m_first + static_cast<std::size_t>(row.row())];
    }

    [[nodiscard]] int rowCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : static_cast<int>(std::min(m_steps.size(), maxRows));
    }

    [[nodiscard]] QVariant data(const QModelIndex& row, int role) const override {
        const std::size_t step = stepAt(row);
        if (role != Qt::DisplayRole) {
            return role == IsCodeRole ? true : QVariant();
        }
        if (!m_reader) {
            m_reader.emplace(m_replay->trace);
        }
        m_reader->seek(step);
        const auto value = debug::follow(*m_reader, m_path);
        const QString text =
            value ? QString::fromStdString(repr(*m_reader, *value, 100)).replace('\n', ' ') : HistoryView::tr("(gone)");
        return text + '\n' + HistoryView::tr("line %1, step %L2").arg(m_replay->trace.mark(step).line).arg(step + 1);
    }

private:
    static constexpr std::size_t maxRows = 1000;

    std::shared_ptr<const Replay> m_replay;
    debug::ValuePath m_path;
    std::vector<std::uint32_t> m_steps;
    std::size_t m_first = 0;
    mutable std::optional<trace::Cursor> m_reader;
};

HistoryView::HistoryView(Playback& playback)
    : m_playback(playback), m_changes(new Changes(this)),
      m_list(makeRowList("history", tr("History of the value"), m_changes)) {
    m_title->setObjectName("historyTitle");
    QToolButton* close =
        buttonFor(makeAction(this, {"closeHistory", tr("Close the history"), "x-lg"}, [this] { dismiss(); }));
    close->setIconSize({largeGap, largeGap});
    auto* heading = new QHBoxLayout;
    heading->setContentsMargins(gap, 1, smallGap, 1);
    heading->addWidget(m_title, 1);
    heading->addWidget(close);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addLayout(heading);
    column->addWidget(m_list);
    m_list->setMinimumHeight(3 * fontMetrics().height());

    for (const auto chosen : {&QListView::clicked, &QListView::activated}) {
        connect(m_list, chosen, this, [this](const QModelIndex& row) { m_playback.goTo(m_changes->stepAt(row)); });
    }
    connect(&playback, &Playback::replayChanged, this, &HistoryView::dismiss);
    connect(&playback, &Playback::stepChanged, this, &HistoryView::markPresent);
    hide();
}

HistoryView::~HistoryView() {
    m_search.request_stop();
}

void HistoryView::dismiss() {
    m_search.request_stop();
    m_changes->reset();
    hide();
}

QCoro::Task<> HistoryView::follow(debug::ValuePath path, QString name) {
    std::exchange(m_search, {}).request_stop();
    const std::stop_token stop = m_search.get_token();
    m_changes->reset();
    m_title->setText(tr("%1: searching…").arg(name));
    show();
    const auto replay = m_playback.replay();
    const auto work = [replay, path, step = m_playback.step(), stop] {
        return debug::historyOf(replay->trace, path, step, stop);
    };
    std::vector<std::uint32_t> steps = co_await inBackground(work);
    if (!stop.stop_requested()) {
        const QString count = steps.size() == 1 ? tr("set once") : tr("%L1 changes").arg(steps.size());
        m_title->setText(tr("%1: %2").arg(name, count));
        m_changes->reset(replay, path, std::move(steps));
        markPresent();
    }
}

void HistoryView::markPresent() {
    if (isVisible() && m_playback.replay()) {
        const QModelIndex row = m_changes->reveal(m_playback.step());
        m_list->selectionModel()->setCurrentIndex(row, QItemSelectionModel::ClearAndSelect);
    }
}

} // namespace pal::ui
