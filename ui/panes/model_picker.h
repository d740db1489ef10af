#pragma once

#include "ui/session/session.h"

#include <QWidget>

class QComboBox;
class QLineEdit;

namespace pal::ui {

/// Chooses the model: its kind, and the name, file or address that the kind needs.
class ModelPicker : public QWidget {
    Q_OBJECT

public:
    explicit ModelPicker(Session& session);

    /// Switches to a model in a file, and asks for the file.
    void browseForModelFile();

private:
    void showChoice();
    void showFields();
    void apply();
    void browse();

    Session& m_session;
    QComboBox* m_kind;
    QLineEdit* m_name;
    QLineEdit* m_address;
    QAction* m_browse;
    QHash<int, QString> m_names; ///< What was typed for each kind.
    bool m_applying = false;
};

} // namespace pal::ui
