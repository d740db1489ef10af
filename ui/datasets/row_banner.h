#pragma once

#include "core/eval/row.h"
#include "core/eval/run.h"
#include "core/store/workspace.h"

#include <QObject>

namespace pal::ui {

class Desk;
class MessageBar;

/// Opens a row in the five panes, and says above them what its label is and whether the shown program meets it.
class RowBanner : public QObject {
    Q_OBJECT

public:
    RowBanner(Desk& desk, MessageBar& bar);

signals:
    void backRequested();

private:
    void open(const Run& run, const RowDetail& row);
    void swapEdits(const QString& question);
    void openNextFailure();
    void say();
    [[nodiscard]] QString wording() const;
    void goBack();

    Desk& m_desk;
    MessageBar& m_bar;
    RunId m_run = 0;
    RunId m_cameFrom = 0; ///< Differs for a row of the other run in a comparison.
    QString m_check;
    std::optional<RowDetail> m_row;
    QString m_said;
    QHash<QString, QList<Workspace::Edit>> m_editsAside; ///< Programs, by their row's question.
};

} // namespace pal::ui
