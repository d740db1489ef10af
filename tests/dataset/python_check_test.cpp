#include "core/dataset/python_check.h"
#include "core/sandbox/sandbox.h"
#include "tests/support/suite.h"

#include <QFile>

using namespace pal;
using namespace pal::test;

class PythonCheckTest : public QObject {
    Q_OBJECT

    Sandbox m_sandbox;

    Result<Grade> check(const QString& source, const QString& answer, const QString& target = "10") {
        const Row row{.inputs = {{"question", "Why?"}, {"unit", "kg"}}, .label = Label{{target, "ten"}}};
        return QCoro::waitFor(gradeWithCheck(m_sandbox, source, answer, row));
    }

private slots:
    void grades() {
        const QString close = "def check(got, wanted):\n    return abs(float(got) - float(wanted)) < 1, 'within 1'";
        QVERIFY(check(close, "10.5").value().correct);
        QVERIFY(!check(close, "12").value().correct);
        QCOMPARE(check(close, "12").value().explanation, "Your check refused the answer: within 1");
        const auto asserted = check("def check(answer):\n    assert answer == '1', 'not one'\n    return True", "2");
        QCOMPARE(asserted.value().explanation, "Your check refused the answer: not one");
    }

    void givesWhatTheCheckNames() {
        const auto graded = check("def check(answer, inputs, *, question, targets):\n"
                                  "    return True, (answer, inputs['unit'], question, targets)",
                                  "7");
        QCOMPARE(graded.value().explanation, "Your check accepted the answer: ('7', 'kg', 'Why?', ['10', 'ten'])");
    }

    void valuesStayData() {
        const QString text = "\"))\n    return '1'  # ''' \\ %1 {x} é😀";
        const QString same = "def check(answer, target):\n    return answer == target, answer";
        QVERIFY(!check(same, text).value().correct);
        QCOMPARE(check(same, text, text).value().explanation, "Your check accepted the answer: " + text);
    }

    void aBrokenCheckIsNoGrade() {
        PAL_VERIFY_CONTAINS(whyNot(check("def check(a, b):\n    return 1 / 0", "1")), "line 2: ZeroDivisionError");
        PAL_VERIFY_CONTAINS(whyNot(check("def check(a, b):\n    return 'False'", "1")), "not True or False");
        const auto tried = [&](const QString& source) { return whyNot(QCoro::waitFor(tryCheck(m_sandbox, source))); };
        PAL_VERIFY_CONTAINS(tried("def check(a, b)\n"), "line 1: SyntaxError");
        PAL_VERIFY_CONTAINS(tried("x = 1"), "no function check");
        PAL_VERIFY_CONTAINS(tried("def check(a, b, c):\n    return True"), "parameter c");
        QCOMPARE(tried("def check(a, b, c=1):\n    return 1 / 0"), "");
    }

    void isConfined() {
        const QString path = scratchPath("written-by-check");
        QVERIFY(!check("def check(a, b):\n    open(a, 'w').close()\n    return True", path));
        QVERIFY(!QFile::exists(path));
    }
};

PAL_SUITE(PythonCheckTest)
#include "python_check_test.moc"
