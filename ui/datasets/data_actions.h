#pragma once

#include <QCoreApplication>

class QAction;
class QWidget;

namespace pal::ui {

/// The Data menu. It exists before the page does, whose parts then connect to it and enable what can act.
struct DataActions {
    Q_DECLARE_TR_FUNCTIONS(DataActions)

public:
    explicit DataActions(QWidget* owner);

    /// With nulls for separators.
    [[nodiscard]] QList<QAction*> menu() const;
    /// Those that work from any page.
    [[nodiscard]] QList<QAction*> entries() const { return {newRun, openFile, typeRows, publicSet, importReplies}; }
    [[nodiscard]] QList<QAction*> onRun() const;
    [[nodiscard]] QList<QAction*> alterationMenu() const;
    [[nodiscard]] QList<QAction*> onRow() const { return {stepThrough, doubtLabel, correctLabel}; }

    QAction* newRun;
    QAction* openFile;
    QAction* typeRows;
    QAction* publicSet;
    QAction* importReplies;
    QAction* start;
    QAction* optimise;
    QAction* pause;
    QAction* cancel;
    QAction* resume;
    QAction* rerun;
    QAction* rerunFailures;
    QAction* rerunWithModel;
    QList<QAction*> alterations; ///< In the order of Alteration::Kind.
    QAction* vary;               ///< Holds the menu of those.
    QAction* compare;
    QAction* regrade;
    QAction* regradeByCheck;
    QList<QAction*> exports; ///< In the order of ExportFormat.
    QAction* rename;
    QAction* remove;
    QAction* searchRows;
    QAction* stepThrough;
    QAction* doubtLabel;
    QAction* correctLabel;
};

} // namespace pal::ui
