#pragma once

#include "ui/datasets/data_actions.h"

#include <QWidget>

#include <memory>

class QSettings;

namespace pal::ui {

class MessageBar;
class Session;

/// The Data sets page. Until it is first shown it holds only its actions, and has not opened the store.
class DatasetsPage : public QWidget {
    Q_OBJECT

public:
    DatasetsPage(Session& session, QSettings& settings);
    ~DatasetsPage() override;

    [[nodiscard]] QList<QAction*> menuActions() const { return m_actions.menu(); }
    /// Speaks of the row that is open in the five panes, so it belongs above them.
    [[nodiscard]] MessageBar* rowBanner() const { return m_rowBanner; }
    /// Asks, if a run is under way.
    [[nodiscard]] bool mayQuit();
    void search() const;
    void resetLayout();
    void saveLayout() const;

signals:
    /// One of its commands was given, or the user wants to come back to it.
    void wanted();
    /// The optimiser has written it, and the user wants it in the editor.
    void templateMade(const QString& path);

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    struct Contents;

    /// Built when first asked for.
    Contents& contents();
    Contents& setUpRun();

    Session& m_session;
    QSettings& m_settings;
    DataActions m_actions{this};
    MessageBar* m_rowBanner;
    std::unique_ptr<Contents> m_contents;
};

} // namespace pal::ui
