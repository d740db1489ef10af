#pragma once

#include "ui/session/session.h"
#include "ui/widgets/message_bar.h"
#include "ui/widgets/pane.h"

class QMenu;

namespace pal::ui {

class FindBar;
class TemplateEditor;

/// Edits the template, and opens and saves its file.
class TemplatePane : public Pane {
    Q_OBJECT

public:
    explicit TemplatePane(Session& session);

    [[nodiscard]] QList<QAction*> fileActions() const { return m_fileActions; }
    [[nodiscard]] FindBar* findBar() const { return m_findBar; }
    /// Asks first if unsaved changes would be lost.
    void open(const QString& nameOrPath);
    /// Offers to save unsaved changes. False if the user would rather keep on with them.
    bool mayReplace();

private:
    void addFileActions();
    void showAnalysis();
    void complain();
    void showTitle();
    bool save(bool askWhere);
    bool saveTo(const QString& path);

    TemplateDocument& m_document;
    TemplateEditor* m_editor;
    FindBar* m_findBar;
    MessageBar* m_fileMessage = new MessageBar("templateFileMessage");
    MessageBar* m_syntaxMessage = new MessageBar("templateMessage");
    QList<QAction*> m_fileActions;
    QTimer m_complaintDelay;
    bool m_loading = false;
};

} // namespace pal::ui
