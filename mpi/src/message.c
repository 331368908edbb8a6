/* Single messages, which may have more bytes than an int counts. */
#include "wire.h"

#include <limits.h>

enum { BLOCK_BYTES = 1 << 30 };

/* One element of the type is all the bytes. */
static int make_type(size_t bytes, MPI_Datatype *type) {
  MPI_Datatype parts[] = {MPI_DATATYPE_NULL, MPI_BYTE};
  int code = MPI_Type_contiguous(BLOCK_BYTES, MPI_BYTE, &parts[0]);
  if (code) return code;
  const int counts[] = {(int)(bytes / BLOCK_BYTES), (int)(bytes % BLOCK_BYTES)};
  const MPI_Aint places[] = {0, (MPI_Aint)(bytes - bytes % BLOCK_BYTES)};
  code = MPI_Type_create_struct(2, counts, places, parts, type);
  MPI_Type_free(&parts[0]);
  return code ? code : MPI_Type_commit(type);
}

int teff_impl_mpi_send(const mpi_wire *wire, const void *data, size_t bytes, int to, int tag, MPI_Request *request) {
  if (bytes <= INT_MAX) return MPI_Isend(data, (int)bytes, MPI_BYTE, to, wire->last_tag - tag, wire->comm, request);
  MPI_Datatype type = MPI_DATATYPE_NULL;
  int code = make_type(bytes, &type);
  if (code) return code;
  code = MPI_Isend(data, 1, type, to, wire->last_tag - tag, wire->comm, request);
  MPI_Type_free(&type);
  return code;
}

int teff_impl_mpi_receive(const mpi_wire *wire, void *data, size_t bytes, int from, int tag, MPI_Request *request) {
  if (bytes <= INT_MAX) return MPI_Irecv(data, (int)bytes, MPI_BYTE, from, wire->last_tag - tag, wire->comm, request);
  MPI_Datatype type = MPI_DATATYPE_NULL;
  int code = make_type(bytes, &type);
  if (code) return code;
  code = MPI_Irecv(data, 1, type, from, wire->last_tag - tag, wire->comm, request);
  MPI_Type_free(&type);
  return code;
}

bool teff_impl_mpi_cancel(MPI_Request *request) {
  MPI_Status outcome;
  int cancelled = 0;
  MPI_Cancel(request);
  // NOLINTNEXTLINE(clang-analyzer-optin.mpi.MPI-Checker): posted earlier
  if (MPI_Wait(request, &outcome) == MPI_SUCCESS) MPI_Test_cancelled(&outcome, &cancelled);
  return cancelled;
}

teff_status teff_impl_mpi_status(const char *call, int code) {
  if (code == MPI_SUCCESS) return TEFF_OK;
  char text[MPI_MAX_ERROR_STRING] = "";
  int length = 0;
  MPI_Error_string(code, text, &length);
  return teff_impl_error(TEFF_ERROR_MPI, "%s: MPI failed: %s", call, text);
}
