#pragma once

#include "core/prompt/examples.h"
#include "ui/session/session.h"
#include "ui/widgets/message_bar.h"
#include "ui/widgets/pane.h"

class QListView;

namespace pal::ui {

class ExampleRows;

/// The outline of the template's examples. Each of its commands is an edit of the text, and can be undone there.
class ExamplesPane : public Pane {
    Q_OBJECT

public:
    explicit ExamplesPane(Session& session);

    [[nodiscard]] QList<QAction*> menuActions() const { return QList<QAction*>{m_add} << m_rowActions; }

public slots:
    void undo() { emit m_document.undoRequested(); }
    void redo() { emit m_document.redoRequested(); }

private:
    using Change = std::function<LineEdit(const QStringList& lines, const QList<Example>& all, const Example& chosen)>;

    /// Changes that row's example, as the text has it now, and then selects `rowAfter`.
    void change(int row, int rowAfter, const Change& editOf);
    void move(int row, int toRow);
    void askExpected();
    void showReport();
    void selectLine(int line);
    void enableActions();
    [[nodiscard]] int currentRow() const;

    TemplateDocument& m_document;
    TemplateChecks& m_checks;
    ExampleRows* m_rows;
    QListView* m_list;
    TextLabel* m_empty = makeEmptyState();
    MessageBar* m_message = new MessageBar("examplesMessage");
    QAction* m_add;
    QList<QAction*> m_rowActions;
    int m_cursorLine = 0;
};

} // namespace pal::ui
