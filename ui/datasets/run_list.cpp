#include "ui/datasets/run_list.h"

#include "core/eval/wording.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/row_list.h"

#include <QLocale>

namespace pal::ui {
namespace {

bool looksSame(const Run& a, const Run& b) {
    const auto shown = [](const Run& run) {
        return std::tie(run.name, run.state, run.haltedBy, run.seconds, run.settings.check, run.score.verdicts,
                        run.score.outcomes, run.score.rightAtFirst, run.score.spending.replies);
    };
    return shown(a) == shown(b);
}

QString tagOf(const Run& run) {
    if (run.state != RunState::Finished) {
        return QString("%1/%2").arg(countText(run.score.done()), countText(run.score.total));
    }
    const auto accuracy = run.score.accuracy();
    return accuracy ? percentText(accuracy->value) : QString();
}

QString sourcesOf(const Run& run) {
    QStringList parts{run.datasetName, run.modelName};
    if (run.rerunOf != 0) {
        parts.first() = RunList::tr("failures of %1").arg(run.rerunOf);
    }
    if (run.state != RunState::Finished) {
        parts.prepend(stateName(run.state));
    }
    return parts.join(" · ").simplified();
}

} // namespace

RunList::RunList(const RunStore& store) : m_store(store) {
    m_poll.setInterval(1000);
    connect(&m_poll, &QTimer::timeout, this, [this] {
        if (!m_isReading) {
            refresh();
        }
    });
}

int RunList::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(m_runs.size());
}

QVariant RunList::data(const QModelIndex& index, int role) const {
    if (!index.isValid()) {
        return {};
    }
    const Run& run = m_runs.at(index.row());
    switch (role) {
    case Qt::DisplayRole:
        return (run.name.isEmpty() ? versionTitle(run) : run.name) + '\n' + sourcesOf(run);
    case Qt::ToolTipRole:
        return plainToolTip(runTitle(run) + '\n' + QLocale().toString(run.created.toLocalTime(), QLocale::ShortFormat));
    case Qt::AccessibleTextRole:
        return runTitle(run) + ", " + stateName(run.state) + ", " + tagOf(run);
    case GutterRole:
        return QString::number(run.id);
    case TagRole:
        return tagOf(run);
    default:
        return {};
    }
}

int RunList::rowOf(RunId id) const {
    const auto run = std::ranges::lower_bound(m_runs, id, std::greater(), &Run::id);
    return run != m_runs.end() && run->id == id ? static_cast<int>(run - m_runs.begin()) : -1;
}

const Run* RunList::find(RunId id) const {
    const int row = rowOf(id);
    return row < 0 ? nullptr : &m_runs.at(row);
}

void RunList::select(RunId id) {
    m_awaited = id;
    if (id == 0 || find(id) != nullptr) {
        setCurrent(id);
    } else {
        refresh();
    }
}

void RunList::setCurrent(RunId id) {
    if (id != std::exchange(m_current, id)) {
        emit currentChanged();
    }
}

void RunList::follow(bool on) {
    if (on) {
        m_poll.start();
        refresh();
    } else {
        m_poll.stop();
    }
}

void RunList::refresh() {
    m_isReading = true;
    whenDone(m_store.runs(), m_reading.begin(), [this](const Result<QList<Run>>& runs) {
        m_isReading = false;
        if (runs) {
            m_failure.clear();
            adopt(*runs);
        } else if (runs.error().message != std::exchange(m_failure, runs.error().message)) {
            emit failed(m_failure);
        }
    });
}

void RunList::refreshGrades() {
    refresh();
    emit currentUpdated();
}

void RunList::update(const Run& run) {
    const int row = rowOf(run.id);
    if (row < 0 || looksSame(run, std::exchange(m_runs[row], run))) {
        return;
    }
    emit dataChanged(index(row), index(row));
    if (run.id == m_current) {
        emit currentUpdated();
    }
    emit changed();
}

void RunList::adopt(const QList<Run>& runs) {
    const int currentRow = rowOf(m_current);
    const bool isSameList = std::ranges::equal(runs, m_runs, {}, &Run::id, &Run::id);
    if (isSameList) {
        for (const Run& run : runs) {
            // What a run under way last reported can be newer than what was read.
            const Run& known = *find(run.id);
            if (run.state != RunState::Running || known.state != run.state || run.score.done() >= known.score.done()) {
                update(run);
            }
        }
    } else {
        beginResetModel();
        m_runs = runs;
        endResetModel();
    }
    const bool isFirst = !std::exchange(m_isRead, true);
    const RunId before = m_current;
    if (m_awaited && (*m_awaited == 0 || find(*m_awaited) != nullptr)) {
        setCurrent(*m_awaited);
    } else if (isFirst || (m_current != 0 && current() == nullptr)) {
        const qsizetype nearest = std::min<qsizetype>(std::max(currentRow, 0), m_runs.size() - 1);
        setCurrent(m_runs.isEmpty() ? 0 : m_runs.at(nearest).id);
    }
    m_awaited.reset();
    if (!isSameList || isFirst) {
        if (before == m_current && before != 0) {
            emit currentUpdated();
        }
        emit changed();
    }
}

} // namespace pal::ui
