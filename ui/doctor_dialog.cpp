#include "ui/doctor_dialog.h"

#include "core/doctor/doctor.h"
#include "ui/widgets/labels.h"

#include <QDialogButtonBox>
#include <QGridLayout>

namespace pal::ui {

DoctorDialog::DoctorDialog(Sandbox& sandbox, QWidget* parent) : QDialog(parent), m_table(new QGridLayout) {
    setObjectName("doctorDialog");
    setWindowTitle(tr("Set-up Check"));
    setAttribute(Qt::WA_DeleteOnClose);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    m_table->setHorizontalSpacing(2 * gap);
    m_table->setVerticalSpacing(gap);
    m_table->setColumnStretch(2, 1);
    auto* column = new QVBoxLayout(this);
    column->addLayout(m_table);
    column->addStretch();
    column->addWidget(buttons);
    resize(fontMetrics().averageCharWidth() * 110, fontMetrics().height() * 28);
    examine(sandbox);
}

DoctorDialog::~DoctorDialog() {
    m_stop.request_stop();
}

QCoro::Task<> DoctorDialog::examine(Sandbox& sandbox) {
    auto* waiting = new TextLabel(tr("Trying the sandbox and the libraries…"), Colour::Muted);
    m_table->addWidget(waiting, 0, 0, 1, 3);
    const std::stop_token stop = m_stop.get_token();
    const QList<Finding> findings = co_await examineSetUp(sandbox, stop);
    if (stop.stop_requested()) {
        co_return;
    }
    delete waiting;
    for (int row = 0; const Finding& finding : findings) {
        using enum Finding::State;
        const Colour tint = finding.state == Fine     ? Colour::Pass
                            : finding.state == Absent ? Colour::Warning
                                                      : Colour::Fail;
        auto* detail = new TextLabel((finding.detail + '\n' + finding.remedy).trimmed());
        detail->setWordWrap(true);
        detail->setTextInteractionFlags(Qt::TextSelectableByMouse);
        m_table->addWidget(new TextLabel(finding.stateName(), tint), row, 0, Qt::AlignTop);
        m_table->addWidget(new TextLabel(finding.subject), row, 1, Qt::AlignTop);
        m_table->addWidget(detail, row++, 2);
    }
}

} // namespace pal::ui
