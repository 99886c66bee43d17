// A module that tells Python whether the tuned build would run here, without loading a core.
#include "support/processor.h"

#include <Python.h>

PyMODINIT_FUNC PyInit__processor() {  // NOLINT(bugprone-reserved-identifier): Python's rule
    static PyModuleDef definition{PyModuleDef_HEAD_INIT, "_processor"};
    PyObject* module = PyModule_Create(&definition);
    const long answer = canfield::runs_tuned_build() ? 1 : 0;
    if (module && PyModule_AddIntConstant(module, "RUNS_TUNED_BUILD", answer) < 0) Py_CLEAR(module);
#ifdef Py_GIL_DISABLED
    if (module && PyUnstable_Module_SetGIL(module, Py_MOD_GIL_NOT_USED) < 0) Py_CLEAR(module);
#endif
    return module;
}
