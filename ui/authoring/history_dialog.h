#pragma once

#include "core/store/history.h"
#include "ui/widgets/picker_dialog.h"

class QLineEdit;

namespace pal::ui {

class Session;

/// Searches every earlier solution, and reopens one in the panes.
class HistoryDialog : public PickerDialog {
    Q_OBJECT

public:
    HistoryDialog(Session& session, QWidget* parent);

protected:
    void showRow(int row) override;
    void take(int row) override { reopen(m_found[row]); }
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QCoro::Task<> fetch(bool more);
    QCoro::Task<> reopen(PastSolution past);
    QCoro::Task<> forget(int row);

    Session& m_session;
    QLineEdit* m_words;
    QList<PastSolution> m_found;
    bool m_hasMore = false;
    bool m_isFetching = false;
};

} // namespace pal::ui
