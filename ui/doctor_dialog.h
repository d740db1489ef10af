#pragma once

#include "core/sandbox/sandbox.h"

#include <QDialog>

class QGridLayout;

namespace pal::ui {

/// Shows what confines programs here, which libraries and models there are, and how to mend what is missing.
class DoctorDialog : public QDialog {
    Q_OBJECT

public:
    DoctorDialog(Sandbox& sandbox, QWidget* parent);
    ~DoctorDialog() override;

private:
    QCoro::Task<> examine(Sandbox& sandbox);

    QGridLayout* m_table;
    std::stop_source m_stop;
};

} // namespace pal::ui
