#pragma once

#include "ui/session/session.h"
#include "ui/widgets/message_bar.h"
#include "ui/widgets/pane.h"

class QStackedWidget;
class QTabBar;

namespace pal::ui {

class FindBar;
class FlawBar;
class RequestView;
class TemplateEditor;
class TemplateFiles;

/// The template as text, as a form of its settings, and as the request that it makes.
class TemplatePane : public Pane {
    Q_OBJECT

public:
    explicit TemplatePane(Session& session);

    [[nodiscard]] TemplateFiles& files() const { return *m_files; }
    [[nodiscard]] QList<QAction*> menuActions() const { return m_menuActions; }
    /// Shows the text too.
    FindBar* findBar();

public slots:
    void undo();
    void redo();

private:
    void layOut();
    void followDocument();
    void showAnalysis();
    void showPast();
    void showTitle();
    void showLine(int line, bool takeFocus);

    Session& m_session;
    TemplateDocument& m_document;
    TemplateFiles* m_files;
    QTabBar* m_tabs;
    QStackedWidget* m_views;
    TemplateEditor* m_editor;
    RequestView* m_request;
    FlawBar* m_flaws;
    FindBar* m_findBar;
    TemplateEditor* m_pastEditor = nullptr;
    MessageBar* m_pastMessage = new MessageBar("pastTemplateMessage");
    QList<QAction*> m_menuActions;
    bool m_loading = false;
};

} // namespace pal::ui
