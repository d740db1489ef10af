#include "ui/authoring/example_rows.h"

#include "ui/widgets/actions.h"
#include "ui/widgets/row_list.h"

namespace pal::ui {

void ExampleRows::show(const QList<ExampleResult>& results) {
    const int before = rowCount();
    const auto after = static_cast<int>(results.size());
    if (after > before) {
        beginInsertRows({}, before, after - 1);
        m_results += results.sliced(before);
        endInsertRows();
    } else if (after < before) {
        beginRemoveRows({}, after, before - 1);
        m_results.resize(after);
        endRemoveRows();
    }
    m_results = results;
    if (after > 0) {
        emit dataChanged(index(0), index(after - 1));
    }
}

int ExampleRows::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(m_results.size());
}

QVariant ExampleRows::data(const QModelIndex& index, int role) const {
    using enum ExampleResult::State;
    constexpr qsizetype maxCharacters = 200;
    const auto& [example, state, summary] = m_results[index.row()];
    switch (role) {
    case Qt::DisplayRole:
        return example.question.left(maxCharacters).simplified() + '\n' +
               (state == Off       ? tr("Switched off")
                : state == Waiting ? tr("Not run yet")
                : state == Failed  ? tr("Fails: %1").arg(summary)
                : example.expected ? tr("%1, as expected").arg(summary)
                                   : tr("Gives %1").arg(summary));
    case Qt::DecorationRole:
        return state == Passed   ? icon("check-circle-fill", Colour::Pass)
               : state == Failed ? icon("x-circle-fill", Colour::Fail)
                                 : icon(state == Off ? "dash-circle" : "hourglass-split", Colour::Muted);
    case Qt::ToolTipRole:
        return plainToolTip(example.question);
    case IsAheadRole:
        return state == Off;
    default:
        return {};
    }
}

Qt::ItemFlags ExampleRows::flags(const QModelIndex& index) const {
    return QAbstractListModel::flags(index) | (index.isValid() ? Qt::ItemIsDragEnabled : Qt::ItemIsDropEnabled);
}

bool ExampleRows::moveRows(const QModelIndex& /*from*/, int row, int /*count*/, const QModelIndex& /*to*/, int before) {
    emit moveRequested(row, before < 0 ? rowCount() - 1 : before > row ? before - 1 : before);
    return true;
}

} // namespace pal::ui
