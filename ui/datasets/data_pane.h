#pragma once

#include "core/eval/plan.h"
#include "ui/datasets/when_done.h"
#include "ui/widgets/pane.h"

class QStackedLayout;
class QTabBar;
class QTableView;

namespace pal::ui {

class Desk;
class MappingBar;
class MessageBar;
class PreviewModel;

/// Chooses a data set, and shows how it is read.
class DataPane : public Pane {
    Q_OBJECT

public:
    explicit DataPane(Desk& desk);

    void browse();
    void typeRows();
    void pickPublicSet();
    void openFile(const QString& path);
    void useText(const QString& text);
    /// Opens the data set that was last run.
    void restore();
    void save() const;
    /// Reads it again if its file has changed.
    void refresh();

    /// What the chosen templates need beside the question.
    void setInputs(const QStringList& inputs);
    [[nodiscard]] const QString& name() const { return m_name; }
    /// Or what stands in the way.
    [[nodiscard]] Result<FileRows> rows() const;

signals:
    void changed();

private:
    QWidget* buildWelcome();
    QWidget* buildPreview(QWidget& lastButton);
    void open(const QString& path, const QString& name, const QString& credit = {}, const Mapping& mapping = {});
    void read();
    void showPreview();
    void showSummary();
    void refuse(const QString& why);

    Desk& m_desk;
    QStackedLayout* m_stack;
    MappingBar* m_mapping = nullptr;
    MessageBar* m_message;
    QTabBar* m_tabs = nullptr;
    ElidedLabel* m_counts = new ElidedLabel(Colour::Text);
    TextLabel* m_notes = new TextLabel({}, Colour::Muted);
    PreviewModel* m_model;
    QTableView* m_table = nullptr;

    DatasetSource m_source;
    QString m_name;
    QString m_credit;
    QString m_typed;
    QDateTime m_modified;
    DatasetPreview m_preview;
    std::optional<DatasetSummary> m_summary;
    QStringList m_badRows;
    bool m_isRefused = false;
    bool m_skipsBadRows = false;
    LatestWork m_reading;
};

} // namespace pal::ui
